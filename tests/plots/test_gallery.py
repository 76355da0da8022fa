import re
from pathlib import Path

import matplotlib.pyplot as plt
import pytest

PAGE = (Path(__file__).parents[2] / "docs" / "gallery.md").read_text("utf-8")
SET_UP, *BLOCKS = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)


@pytest.mark.filterwarnings("ignore::rparity.RWarning")
@pytest.mark.parametrize("block", BLOCKS, ids=lambda block: block[:60])
def test_a_block_of_the_gallery_runs_and_makes_a_plot(block):
    exec(SET_UP + block, {})
    assert plt.get_fignums() or "fviz_" in block
