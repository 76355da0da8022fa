"""The grammar of random R programs. Alternatives stand between bars."""

# Ways to write each kind of value. A <kind> is a variable of that kind, or another expression.
FORMS = {
    "count": "1 | 2 | 3 | 2L | 4 | 1 | 2",
    "scalar": """<count> | 0 | 2.5 | -1.5 | 10 | -2^2 | 1e5 | pi | <scalar> <op> <scalar>
        | -<scalar> | (<scalar> <op> <scalar>) | sum(<vector>) | mean(<vector>) | max(<vector>)
        | min(<vector>, na.rm = TRUE) | sum(<mask>) | length(<vector>) | nrow(<frame>)
        | ncol(<matrix>) | length(<frame>) | <vector>[<count>] | <vector>[[1]] | sd(<vector>)
        | <matrix>[1, 2] | <frame>[2, 1] | which.max(<vector>) | round(<scalar>, 1)
        | median(<vector>) | <fit>$tot.with | (if (<test>) <scalar> else <scalar>)
        | sum(<matrix>) | <list>$a | <list>[["a"]] | 400 * 250 | 50000 + 50000
        | <count> * <count> | <count>^<count>
        | nrow(<matrix>) - 1 | abs(<scalar>) | sign(<scalar>) | <matrix>[nrow(<frame>) * 0 + 1, 1]
        | match(2, <vector>) | pam(ruspini, <count> + 1)$silinfo$avg.width""",
    "vector": """c(3, 1, 2) | c(1.5, -2, 0, 4) | 1:<count> | <count>:1 | 2:7 | -1:2 | 1:3 - 1
        | c(a = 1, b = 5, c = 2) | c(4, NA, 1) | c(<scalar>, <vector>) | c(u = <vector>, 7)
        | seq(1, 10, by = 3) | seq(0, 1, length = <count>) | seq(<count>) | seq_along(<vector>)
        | rep(<vector>, 2) | rep(<vector>, each = <count>) | rep(c(1, 2), times = c(2, 3))
        | runif(<count>) | rnorm(6) | sample(5) | <vector> <op> <scalar> | <scalar> <op> <vector>
        | (<vector> <op> <vector>) | -<vector> | <mask> + <mask> | <vector>[<index>]
        | <vector>[<index>] | <vector>[<mask>] | <matrix>[, <count>] | <matrix>[<count>, ]
        | <matrix>[<index>] | <frame>[, 1] | <frame>[[2]] | <frame>[<index>, 1] | cumsum(<vector>)
        | sort(<vector>, dec = TRUE) | order(<vector>) | rev(<vector>) | unique(<vector>)
        | which(<mask>) | round(<vector>, 1) | sqrt(abs(<vector>)) | dim(<matrix>) | dim(<frame>)
        | colMeans(<matrix>) | rowSums(<frame>) | apply(<matrix>, <side>, sum) | diff(<vector>)
        | sapply(<vector>, function(e) e^2 + <scalar>) | sapply(<frame>, mean) | head(<vector>, 2)
        | ifelse(<mask>, <vector>, 0) | as.numeric(<factor>) | <fit>$cluster | <fit>$size
        | <pca>$sdev^2 | iris$Sepal.Width | USArrests$Murder | <vector> |> rev() | range(<vector>)
        | tail(<vector>, 2) | unlist(<list>) | as.vector(<matrix>) | <list>$b
        | c(table(<factor>)) | numeric(3) | numeric(<count>) | rep(0, 4) | seq_len(<count>)
        | c(1, 2.5)[<index>] | abs(<vector>) | pmax(<vector>, <scalar>) | pmin(<vector>, <vector>)
        | match(<vector>, <vector>) | setdiff(<vector>, <vector>) | union(<vector>, <vector>)
        | intersect(<vector>, <vector>) | replicate(2, runif(1) + <scalar>) | vector("numeric", 2)
        | <pca>$rotation[, "PC1"] | <pca>$x[, 2] | <fit>$centers[1, ] | <fit>$withinss[<index>]
        | <matrix>[lower.tri(<matrix>)] | with(USArrests, Murder / Rape)
        | c(tapply(<vector>, <factor>, sum))
        | summary(<pca>)$importance[2, ] | <pca>$sdev[<index>] | exp(<vector> / 100)
        | own$a | own$b.c | own[own$a > <scalar>, "b.c"] | own$a[own$kind == "b"]
        | own$a / own$b.c""",
    "index": """-1 | 1:2 | 2:3 | c(2, 1) | -c(1, 2) | -(1:2) | 0 | c(TRUE, FALSE) | <count>
        | -<count>""",
    "mask": """<vector> > <scalar> | <vector> == <vector> | (!<mask>) | (<mask> & <mask>)
        | is.na(<vector>) | <vector> %in% <vector> | c(TRUE, FALSE, TRUE) | <factor> == "b"
        | <text> != "a" | iris$Species == "setosa" | <text> < "b"
        | own$b.c > <scalar> | (own$a > 5 & own$kind == "a") """,
    "test": """TRUE | <scalar> > <scalar> | <count> %% 2 == 0 | any(<mask>) | !(<test>)
        | <test> && <test> | all(<mask>) || <test>""",
    "text": """"a" | c("b", "a", "B", "b") | paste("k", <count>) | paste0("x", 1:<count>)
        | paste(<text>, 1:2, sep = "-", collapse = "+") | colnames(<frame>) | rownames(<frame>)
        | levels(<factor>) | as.character(<factor>) | sort(<text>) | <text>[<index>]
        | c(<text>, <count>) | rep(<text>, 2) | unique(<text>) | letters[1:3] | names(<vector>)
        | own$kind | colnames(<matrix>) | rownames(<matrix>)
        | toupper(<text>) | substr(<text>, 1, 2)
        | sprintf("%5.1f|%s", c(1.25, NA, -Inf), <text>) | sprintf("%d%%", <count>)
        | format(c(1.5, 100, NA), nsmall = <count>) | format(pi * <count>, digits = 3)""",
    "factor": """factor(<text>) | factor(c(10, 2, 10, 9)) | iris$Species | <factor>[<index>]
        | factor(c("b", "a"), levels = c("b", "c", "a")) | as.factor(<fit>$cluster)
        | factor(1:2, labels = c("b", "z")) | gl(2, <count>)""",
    "matrix": """matrix(1:6, 2) | matrix(c(2, 7, 1, 8), ncol = 2, byrow = TRUE) | t(<matrix>)
        | matrix(rnorm(12), nrow = 4, ncol = 3) | <matrix> <op> <scalar> | t(<vector>) | -<matrix>
        | (<matrix> <op> <vector>) | (<matrix> <op> <matrix>) | <matrix> %*% t(<matrix>)
        | <matrix> %*% <vector> | cbind(<vector>, <vector>) | rbind(p = <vector>, <vector>)
        | cbind(<matrix>, 1) | rbind(<matrix>, <matrix>) | as.matrix(<frame>) | scale(<frame>)[, ]
        | <matrix>[<index>, ] | <matrix>[, <index>, drop = FALSE] | <fit>$centers | cov(<frame>)
        | sapply(1:3, function(e) c(e, e * 2)) | apply(<matrix>, 1, function(o) o - mean(o))
        | round(<matrix>, 2) | <pca>$x[1:4, ] | <pca>$rotation | unique(<matrix>) | diag(3)
        | matrix(0, 3, 3) | matrix(runif(9), 3) | matrix(runif(4), 1) | matrix(rnorm(3), ncol = 1)
        | <matrix>[<index>, <index>] | <matrix>[c(1, 3), c(3, 1)]
        | sweep(<matrix>, <side>, <vector>)
        | sweep(<matrix>, 2, <scalar>, "*") | outer(<vector>, <vector>) | crossprod(<matrix>)
        | tcrossprod(<matrix>) | solve(diag(2) + 1) | which(<matrix> > 1, arr.ind = TRUE)
        | do.call(rbind, list(<vector>, <vector>)) | cbind(<matrix>, <matrix>) | abs(<matrix>)
        | <fit>$centers[, <index>] | <pca>$x[, <index>] | <pca>$rotation[<index>, <index>]""",
    "frame": """iris[, 1:4] | iris[1:5, -5] | USArrests | head(mtcars, 4)[, c("mpg", "wt")]
        | data.frame(a = <vector>, b.c = <vector>) | data.frame(<matrix>) | <frame>[<index>, ]
        | <frame>[, <index>] | <frame>[<index>] | <frame>[<mask>, ] | <frame> <op> <scalar>
        | (<frame> - <frame>) | (<frame> - <vector>) | cbind(<frame>, z = <scalar>)
        | rbind(<frame>, <frame>) | as.data.frame(<matrix>) | unique(<frame>) | head(<frame>, 3)
        | iris[iris$Petal.Width > 2.3, 1:3] | <frame>[order(<frame>[, 1]), ]
        | (<frame> %>% head(2)) | na.omit(<frame>) | tail(<frame>, 2) | mtcars[<index>, ]
        | subset(USArrests, Murder > <scalar>) | subset(mtcars, cyl == 4, select = c(mpg, hp))
        | data.frame(u = c(1, 2.5, 4), v = 3:1) | data.frame(<vector>, 1)
        | cbind(<vector>, <frame>) | own[, 1:2] | own[own$b.c > <scalar>, -3]
        | own[order(own$b.c), c("a", "b.c")] | na.omit(own)[1:2] | subset(own, a > 3, -kind)""",
    "list": "list(a = <scalar>, b = <vector>)",
    "fit": """kmeans(USArrests, <count> + 1) | kmeans(iris[, -5], cent = 3, nst = 2)
        | kmeans(as.matrix(ruspini), 1)""",
    "pca": "prcomp(USArrests, scale = T) | prcomp(iris[, 1:3]) | prcomp(matrix(rnorm(12), 6))",
    "op": "+ | - | * | / | + | - | * | ^ | %% | %/%",
    "side": "1 | 2",
}
STATEMENTS = """<new> <- <any> | <new> <- <any> | <new> <- <any> | <new> = <any> | <any> -> <new>
    | <new> <- <any> | <new> <- <any> | <new> <- <any> | <new> <- <new> <- <any> | <any>
    | <vector!>[<index>] <- <scalar> | <vector!>[<mask>] <- 0.5 | <vector!>[7] <- 1
    | <matrix!>[<count>, ] <- <scalar> | <matrix!>[, 1] <- <vector> | <frame!>$new <- <vector>
    | <frame!>[1, 2] <- <scalar> | <frame!>[, 1] <- <scalar> | names(<vector!>)[1] <- "first"
    | colnames(<matrix!>) <- <text> | rownames(<frame!>) <- <text> | names(<frame!>)[2] <- "q"
    | <list!>$b <- <vector> | <pca!>$rotation <- -<pca!>$rotation | <list!>$b[2] <- 9
    | for (i in 1:<count>) <vector!>[i] <- i * <scalar> | for (e in <vector>) <new> <- e + <scalar>
    | for (i in seq_len(<count>)) { if (<test>) next; <scalar!> <- <scalar!> + i }
    | if (<test>) <new> <- <any> else if (<test>) <new> <- <any> else { <new> <- <any> }
    | f <- function(v, by = 2) { v[1] <- by; if (by > 2) return(-v); v / sum(v) }
      <new> <- f(<vector>, b = <count>)
    | g <- function(u, v) u <op> v; <new> <- g(<vector>, <vector>) | <new> <- table(a = <factor>)
    | <any> | <any> | print(<any>) | cat(<scalar>, <text>, "\\n") | cat(<vector>, sep = "\\n")
    | <matrix!>[<index>, <index>] <- <scalar> | <matrix!>[1:2, 1] <- <matrix!>[1:2, 1] + 3
    | <new> <- <vector!>[1] <- <scalar> | <new> <- <matrix!>[, 1] | <new> <- t(<matrix!>)
    | <new> <- list(a = 1, b = <vector!>) | diag(<matrix!>) <- <scalar> | <pca!>$sdev <- <vector>
    | for (i in 1:2) for (e in 1:2) <matrix!>[i, e] <- i - e * <scalar> | <new> <- <pca!>
    | for (i in 2:3) { <new> <- <any>; <new> <- <any> } | for (i in 1:2) print(<vector>[i])
    | <frame!>[nrow(iris) - 144, ] <- <count> | <frame!>["total", 1] <- <scalar>
    | if (<test>) iris <- iris[1:9, ] | if (<test>) <vector!> <- <vector>
    | own$new <- own$a * <scalar> | own$b.c[own$a > 5] <- <scalar> | own <- own[<index>, ]
    | h <- function(u) print(u[1] + 1); <new> <- h(<vector>) | <frame!>$new <- <scalar>
    | h <- function(u) { w <- numeric(2); w[2] <- u[1]; w }; <new> <- h(<vector>)"""
NAMES = ["x", "y", "z", "x.1", "my.data", "data", "lambda", "dist", "l", "r", "c", "t", "k", "m"]
KINDS = [
    "scalar",
    "vector",
    "vector",
    "mask",
    "text",
    "factor",
    "matrix",
    "matrix",
    "frame",
    "frame",
    "list",
    "fit",
    "pca",
]
