import os
import sys

import pytest

os.environ["MPLBACKEND"] = "Agg"


@pytest.fixture(autouse=True)
def _fresh_graphics():
    yield
    if "matplotlib.pyplot" in sys.modules:
        from rparity import par

        sys.modules["matplotlib.pyplot"].close("all")
        par(mfrow=(1, 1), cex=1, mar=())
