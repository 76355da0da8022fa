"""Methods that build trees."""

__all__: list[str] = []
