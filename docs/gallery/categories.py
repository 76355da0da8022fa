from conformance.harness.case import Case


def facto(code):
    return Case(code.replace("f <- ", "f <- FactoMineR::"), Case(code).port)


GALLERY = [
    Case("plot(lda(iris4, iris$Species))"),
    facto("f <- CA(table(mtcars$gear, mtcars$carb), graph = FALSE); fviz_ca_biplot(f)"),
    facto("f <- MCA(zoo15, graph = FALSE); fviz_mca_var(f, 'mca.cor', repel = TRUE)"),
    facto("f <- HCPC(swiss, 3, graph = FALSE); fviz_cluster(f, geom = 'point')"),
]
