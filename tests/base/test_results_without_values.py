import pandas as pd
import pytest

from rparity import aggregate, data, summary


@pytest.mark.parametrize("nothing", [None, []])
def test_aggregate_keeps_a_row_for_each_group_whose_summary_is_empty(nothing):
    iris = data("iris")
    found = aggregate(iris.iloc[:, :1], [iris.Species], lambda column: nothing)
    assert found["Sepal.Length"].tolist() == [nothing] * 3


def test_text_stays_text_when_no_row_is_left():
    frame = pd.DataFrame({"word": ["a", "b"]}, dtype=object)
    assert "Class :character" in str(summary(frame.iloc[:0]))
