"""R's package magrittr, whose pipes the tidyverse's packages hand on."""

from rparity.translate.emit import rewriting
from rparity.translate.record import Record, special
from rparity.translate.syntax.tree import DOT
from rparity.translate.tidyverse.vectors import meaning

_ALIASES = {
    "set_colnames": ("x value", "base::`colnames<-`(x, value)"),
    "set_rownames": ("x value", "base::`rownames<-`(x, value)"),
    "extract2": ("x i", "x[[i]]"),
    "use_series": ("x name", "x$name"),
    "equals": ("x y", "x == y"),
    "add": ("x y", "x + y"),
    "subtract": ("x y", "x - y"),
    "multiply_by": ("x y", "x * y"),
    "divide_by": ("x y", "x / y"),
    "raise_to_power": ("x y", "x^y"),
}
RECORDS = [
    Record(DOT, random=False, rewrite=rewriting.first_argument),
    *special("%$%", rewrite=rewriting.exposing_pipe),
    *(Record(name, random=False, rewrite=meaning(*its)) for name, its in _ALIASES.items()),
    *special("%>%", rewrite=rewriting.pipe),
    *special("%<>%", rewrite=rewriting.assigning_pipe),
]
