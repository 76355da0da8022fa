from conformance.harness.case import Case

GALLERY = [
    Case(
        "plot(iris$Petal.Length, iris$Petal.Width, col = iris$Species, pch = 16, main = 'Iris')\n"
        "abline(-0.36, 0.416, lty = 2)\n"
        "legend('topleft', legend = levels(iris$Species), col = 1:3, pch = 16)",
        "plot(iris['Petal.Length'], iris['Petal.Width'], col=iris.Species, pch=16, main='Iris')\n"
        "abline(-0.36, 0.416, lty=2)\n"
        "legend('topleft', legend=iris.Species.cat.categories, col=[1, 2, 3], pch=16)",
    ),
    Case(
        "plot(0:25, pch = 0:25, col = 1:8, bg = 'gold', cex = 2, xlab = 'pch + 1', ylab = '')\n"
        "text(1:26, 0:25, labels = 0:25, pos = 3, cex = 0.7)"
    ),
    Case(
        "par(mfrow = c(2, 2))\n"
        "plot(c(9, 4, 2, 1.5, 1.2), type = 'b', pch = 19, frame = FALSE, ylab = 'WSS')\n"
        "plot(c(9, 4, 2, 1.5, 1.2), type = 's', log = 'y', col = 4, lwd = 2, ylab = 'WSS')\n"
        "plot(Zoo$type, Zoo$legs)\n"
        "plot(ruspini, asp = 1)"
    ),
    Case("plot(table(cylinders = mtcars$cyl, gears = mtcars$gear), col = 2:4)"),
    Case("pairs(iris4, col = iris$Species)"),
    Case(
        "par(mfrow = c(2, 2))\n"
        "hist(mtcars$mpg, freq = FALSE, col = 'gold', main = 'Fuel', xlab = 'mpg')\n"
        "lines(density(mtcars$mpg), lwd = 2)\n"
        "barplot(table(mtcars$cyl, mtcars$gear), beside = TRUE, legend.text = TRUE)\n"
        "boxplot(USArrests, col = rainbow(4), las = 2)\n"
        "image(cor(mtcars), col = heat.colors(12), main = 'Correlations')"
    ),
    Case(
        "matplot(scale(swiss), type = 'l', xaxt = 'n', ylab = 'z', col.lab = 'blue')\n"
        "axis(1, c(10, 30), c('first', 'second'))\n"
        "arrows(20, -3, 44, -1, col = 2)\n"
        "polygon(c(2, 8, 5), c(-3, -3, -2), col = adjustcolor(4, 0.3))\n"
        "mtext('Swiss provinces', side = 3, line = 1)\n"
        "grid()"
    ),
]
