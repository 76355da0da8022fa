"""New public names, which the flat namespace takes in."""

__all__: list[str] = []
