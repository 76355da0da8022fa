import copy

import pytest

from rparity.values.result import Result, component


class Fit(Result):
    _synonyms = {"loadings": "rotation"}  # noqa: RUF012

    tot_withinss: float = 1.5
    totss: float = 2.5
    tot: float = 3.5
    rotation: int = 4
    gap_stat: int = component(r_name="gap_stat", default=5)
    rest: int | None = component(optional=True, default=None)
    _private: int = 6


def test_names_are_rs_in_rs_order():
    assert list(Fit()) == ["tot.withinss", "totss", "tot", "rotation", "gap_stat"]
    assert list(Fit(rest=0))[-1] == "rest"


@pytest.mark.parametrize(
    ("name", "value"),
    [("tot.withinss", 1.5), ("tot_w", 1.5), ("tots", 2.5), ("tot", 3.5), ("r", 4), ("gap_stat", 5)],
)
def test_a_name_or_a_unique_prefix_finds_a_component(name, value):
    assert Fit()[name] == getattr(Fit(), name) == value


@pytest.mark.parametrize("name", ["to", "", "rotations", "priv"])
def test_an_ambiguous_or_unknown_name_lists_the_components(name):
    with pytest.raises(KeyError, match=r"tot\.withinss, totss"):
        Fit()[name]
    with pytest.raises(AttributeError, match=r"tot\.withinss, totss"):
        getattr(Fit(), name)


def test_an_optional_component_competes_for_a_prefix_only_once_it_is_there():
    assert Fit().rest is None
    assert not hasattr(Fit(rest=0), "r")


def test_a_synonym_and_a_position_get_the_way_out():
    with pytest.raises(AttributeError, match="here that is called 'rotation'"):
        _ = Fit().loadings
    with pytest.raises(TypeError, match="taken by name"):
        Fit()[0]


def test_assignment_takes_only_whole_names_and_shows_in_print():
    fit = Fit()
    fit["tot.withinss"], fit.rotation, fit["gap_stat"] = 7.25, -4, 8
    assert (fit.tot_withinss, fit["rotation"], fit.gap_stat) == (7.25, -4, 8)
    assert repr(fit).startswith("$tot.withinss\n[1] 7.25\n")
    with pytest.raises(AttributeError, match="no component 'rot'"):
        fit.rot = 0


def test_a_new_component_is_added_by_name_and_no_copy_gets_it():
    fit = Fit()
    before = copy.copy(fit)
    fit["my.note"] = 5
    assert (fit.my_note, fit["my"], fit.keys()[-1], type(fit)) == (5, 5, "my.note", Fit)
    assert repr(fit).endswith("$my.note\n[1] 5\n")
    assert "my.note" not in list(before)
