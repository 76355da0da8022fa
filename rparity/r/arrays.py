"""The home that pickles name for R's list class."""

from rparity.values.vectors import List

__all__ = ["List"]
