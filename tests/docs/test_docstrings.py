"""Each public function describes every parameter in its docstring, and a method cites a source."""

import inspect
import re

import pytest

import rparity
import rparity.testing

PUBLIC = [getattr(rparity, name) for name in rparity.PUBLIC]
PUBLIC += [getattr(rparity.testing, name) for name in rparity.testing.__all__]
FUNCTIONS = [value for value in PUBLIC if callable(value) and not inspect.isclass(value)]
METHODS = """kmeans pam clara hclust agnes diana mona nj daisy silhouette clusGap NbClust prcomp
    princomp cmdscale isoMDS sammon factanal varimax promax som lof roc benford lda qda knn
    glm manova cancor CA MCA cmeans calinhara"""


def described(docstring):
    """Return the names that head an entry of the Parameters section, with text under it."""
    section = re.search(r"^Parameters\n-+\n(.*?)(?=^\w[\w ]*\n-{3,}|\Z)", docstring, re.S | re.M)
    headings = re.findall(r"^(\S[^:\n]*).*\n +\S", section[1], re.M) if section else []
    return set(re.findall(r"\w+", " ".join(headings)))


def test_only_the_headings_of_the_section_count():
    docstring = "c\n\nParameters\n----------\na, *b\n    Not d.\nf : int\n\nReturns\n-------\ne\n"
    assert described(docstring) == {"a", "b"}


@pytest.mark.parametrize("function", FUNCTIONS, ids=lambda function: function.__name__)
def test_every_parameter_is_described(function):
    parameters = inspect.signature(inspect.unwrap(function)).parameters
    assert not parameters.keys() - described(inspect.getdoc(function))


@pytest.mark.parametrize("name", METHODS.split())
def test_a_method_cites_its_source(name):
    assert re.search(r"^References\n-+\n.*\(\d{4}\)", inspect.getdoc(getattr(rparity, name)), re.M)
