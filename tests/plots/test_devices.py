import re

import matplotlib.pyplot as plt
import pytest

from rparity import dev_off, graphics_off, jpeg, par, pdf, plot, png, svg, tiff


@pytest.fixture(autouse=True)
def _in_a_fresh_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("device", [png, jpeg, tiff])
def test_a_picture_has_the_size_that_was_asked_for(device):
    name = f"a.{device.__name__}"
    device(name, 4, 3, "in", res=50)
    plot([1, 2])
    dev_off()
    assert plt.imread(name).shape[:2] == (150, 200)
    assert not plt.get_fignums()


def test_pages_are_numbered_or_bound(tmp_path):
    for device, name in ((svg, "100% page%02d.svg"), (pdf, "book.pdf")):
        device(name)
        plot([1, 2])
        plot([2, 1])
    graphics_off()
    written = sorted(path.name for path in tmp_path.iterdir())
    assert written == ["100% page01.svg", "100% page02.svg", "book.pdf"]
    assert re.search(rb"/Count 2\b", (tmp_path / "book.pdf").read_bytes())


def test_a_file_has_its_own_settings_and_leaves_other_figures_alone():
    par(mfrow=(1, 2))
    shown = plot([1, 2]).figure
    png("a.png")
    assert par("mfrow") == (1, 1)
    plot([1, 2])
    dev_off()
    assert plot([1, 2]).figure is shown


def test_a_missing_folder_is_named_at_once():
    with pytest.raises(ValueError, match="folder does not exist"):
        png("nowhere/a.png")
