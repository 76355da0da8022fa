"""Methods that split the rows into groups."""

__all__: list[str] = []
