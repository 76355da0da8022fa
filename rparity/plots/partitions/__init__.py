"""Plots of partitions and of the choice of k."""

__all__: list[str] = []
