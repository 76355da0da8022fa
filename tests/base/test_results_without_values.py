import pytest

from rparity import aggregate, data


@pytest.mark.parametrize("nothing", [None, []])
def test_aggregate_keeps_a_row_for_each_group_whose_summary_is_empty(nothing):
    iris = data("iris")
    found = aggregate(iris.iloc[:, :1], [iris.Species], lambda column: nothing)
    assert found["Sepal.Length"].tolist() == [nothing] * 3
