"""The records of all packages, and which of them a name means after a script's ``library``."""

import importlib
import pkgutil
from dataclasses import replace
from functools import cache

from rparity.translate.record import Record

# What R searches before any call of library, the first one first.
DEFAULT_PACKAGES = ("stats", "graphics", "grDevices", "utils", "datasets", "methods", "base")
_HANDED_ON = ("dplyr", "tibble", "tidyr", "magrittr", "purrr")  # they offer each other's functions
_FOLDER = "rparity.translate.packages"


@cache
def _modules() -> dict[str, object]:
    found = pkgutil.iter_modules(importlib.import_module(_FOLDER).__path__)
    return {module.name: importlib.import_module(f"{_FOLDER}.{module.name}") for module in found}


@cache
def all_records() -> dict[str, dict[str, Record]]:
    """Return each name's records by package.

    A file in ``packages`` lists its own package's in ``RECORDS``, or several packages' in
    ``PACKAGES``.
    """
    found: dict[str, dict[str, Record]] = {}
    for stem, module in _modules().items():
        listed = vars(module).get("PACKAGES") or {stem: vars(module)["RECORDS"]}
        for package, records in listed.items():
            for record in records:
                assert package not in found.get(record.name, ()), f"{record.name} has two records"
                found.setdefault(record.name, {})[package] = replace(record, package=package)
    return found


def records() -> list[Record]:
    return [record for homes in all_records().values() for record in homes.values()]


def attached_with(package: str) -> list[str]:
    """Return a package and those that ``library`` attaches with it, in R's order of search."""
    return [package, *vars(_modules().get(package, object)).get("ATTACHES", ())]


def find(name: str, attached: list[str], package: str | None = None) -> Record | None:
    """Return the record of ``package::name``, or of the `name` that R would find first.

    A package that is not attached is searched last, as snippets leave out ``library``.
    """
    homes = all_records().get(name, {})
    if package is not None:
        related = (
            _HANDED_ON
            if package in _HANDED_ON
            else DEFAULT_PACKAGES
            if package in DEFAULT_PACKAGES
            else ()
        )
        return next((homes[home] for home in (package, *related) if home in homes), None)
    others = sorted(homes, key=lambda home: homes[home].instead is not None)
    return next((homes[home] for home in [*attached, *others] if home in homes), None)
