"""Plots of components, configurations and maps."""

__all__: list[str] = []
