from conformance.harness.case import Case

GALLERY = [
    Case(
        "barplot(table(substr(sprintf('%e', eurodist), 1, 1)) / length(eurodist))",
        "plot(benford(eurodist))",
    ),
    Case("plot(roc(mtcars$am, mtcars$mpg), print.auc = TRUE, print.thres = 'best')"),
]
