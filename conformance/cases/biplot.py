from conformance.harness.case import Case

CALLS = [
    f"biplot({fit}{more})"
    for fit in ("prcomp(USArrests, scale = TRUE)", "princomp(iris4)")
    for more in (
        "",
        ", c(3, 1), scale = 0",
        ", scale = 0.5, pc.biplot = TRUE, expand = 2",
        ", xlim = c(-0.1, 0.3)",
        ", xlim = c(-1, 1), ylim = c(-0.2, 0.4), var.axes = FALSE",
        ", scale = 2",
    )
] + ["biplot(prcomp(cloud, rank = 2)$x, prcomp(wide, rank = 2)$rotation)"]

# The limits that are current afterwards, which are the variables'.
CASES = [
    Case(
        f"{call}; par('usr')",
        f"import matplotlib.pyplot as plt; {Case(call).port}; np.array(plt.gca().axis())",
    )
    for call in CALLS
]
