"""Methods that reduce dimensions."""

__all__: list[str] = []
