"""How good a clustering is, and how many clusters to take."""

__all__: list[str] = []
