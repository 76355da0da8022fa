"""Find the tables that live one to a module: cases, generators and benchmark jobs."""

import importlib
import pkgutil
from typing import Any


def collect(package: str, table: str) -> dict[str, Any]:
    """Return the variable `table` of each module of `package`, by the module's short name."""
    modules = pkgutil.iter_modules(importlib.import_module(package).__path__)
    return {
        module.name: getattr(importlib.import_module(f"{package}.{module.name}"), table)
        for module in modules
    }
