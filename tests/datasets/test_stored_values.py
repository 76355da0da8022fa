import pytest

from conformance.cases.stored_files import STORED
from rparity import load, readRDS


@pytest.mark.filterwarnings("error")
def test_files_of_r_open_without_a_warning():
    assert len(readRDS(STORED / "frame.rds"))
    assert set(load(STORED / "both.RData")) == {"d", "m"}
