from conformance.harness.live_r import r
from rparity import palette
from rparity.plots.graphics.style import colour


def test_every_colour_name_and_the_palette_are_those_of_r():
    codes = r("function(names) rgb(t(col2rgb(names)), maxColorValue = 255)")
    assert [colour(name) for name in r("colors()")] == list(codes(r("colors()")))
    assert list(palette()) == list(r("palette()"))
