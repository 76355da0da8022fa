from conformance.cases.hclust import TRIANGLE
from conformance.harness.case import Case, Departure, each, refusals
from conformance.harness.data import STANDARD


def one_group(r, python):
    assert "R gives a group" in " ".join(python.warnings)
    assert r.value.array.tolist() == [1, 2, 3]
    assert python.result.tolist() == [1, 1, 1]


CASES = [
    *each("cutree(hclust(dist({x})), {cut})", x=STANDARD, cut=["k = 3", "h = 1", "4.7"]),
    *each(
        "cutree(hclust(dist({x}), 'average'), {cut})",
        x=["USArrests", "blobs"],
        cut=["k = 1:4", "k = c(5.5, 2)", "h = c(30, 1 / 3, 2)", "k = 2:3, h = c(9, 8)", "h = -1"],
    ),
    # R drops the labels of these trees. We keep them, so that the groups align with the data.
    *each("cutree({f}({x}), {k})", f=["agnes", "diana"], x=STANDARD, k=[3, "2:4"], printed=False),
    Case("cutree(as.hclust(agnes(USArrests)), h = 50)"),
    Case("cutree(agnes(c(1, 2, 9)), h = 2)"),
    *refusals(
        "cutree(hclust(eurodist))",
        "cutree(hclust(eurodist), 0)",
        "cutree(hclust(eurodist), c(2, 22))",
        "cutree(hclust(eurodist), NA)",
        "cutree(agnes(eurodist), h = 1000)",
    ),
    *refusals("cutree(hclust(dist(x)^2, 'centroid'), h = 3.5)", data=TRIANGLE),
    Case(
        "cutree(hclust(dist(c(1, 2, 4))), h = Inf)",
        departure=Departure(
            "`cutree` at an infinite height gives one group, not a group for each object.",
            one_group,
        ),
    ),
]
