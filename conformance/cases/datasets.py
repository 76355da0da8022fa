from conformance.harness.case import Case
from rparity.datasets.catalogue import catalogue
from rparity.verify.compare import BITS


def in_r(package, name):
    """Return code that loads R's own copy, and never a variable of the harness."""
    if name == "UScitiesD":
        return "datasets::UScitiesD + 0"  # R stores integers, and a Dist always holds doubles
    if package == "datasets":
        return f"datasets::{name}"
    if package == "palmerpenguins":
        return "as.data.frame(palmerpenguins::penguins)"  # a tibble prints in its own way
    return f"local(get(data({name}, package = '{package}', envir = environment())))"


CASES = [
    *(
        Case(in_r(package, name), f"data('{name}', package='{package}')", rules=BITS)
        for package, name, _ in catalogue()
        if package != "rparity"
    ),
    # R labels results with rows that are stored as the numbers 1 to n, unlike automatic ones.
    Case("print(head(scale(datasets::faithful))); 1", "print_r(head(scale(data('faithful')))); 1"),
    Case("print(head(scale(datasets::cars))); 1", "print_r(head(scale(data('cars')))); 1"),
    Case("cmdscale(datasets::UScitiesD)", "cmdscale(data('UScitiesD'))"),
    Case("daisy(cluster::flower)", "daisy(data('flower'))"),
]
