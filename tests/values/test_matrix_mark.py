import pytest

from rparity import data, scale
from rparity.values.labels import is_r_matrix

Z = scale(data("USArrests"))


@pytest.mark.parametrize("frame", [Z.T, Z[["Rape"]], Z.head(2), Z.set_axis(list("abcd"), axis=1)])
def test_picking_turning_and_renaming_keep_a_matrix(frame):
    assert is_r_matrix(frame)


@pytest.mark.parametrize("frame", [Z, Z[["Rape", "Murder"]]])
@pytest.mark.parametrize("value", [1, 1.0])
def test_a_new_column_makes_a_data_frame(frame, value):
    assert not is_r_matrix(frame.assign(k=value))
