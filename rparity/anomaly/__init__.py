"""Anomaly scores, and how to judge them."""

__all__: list[str] = []
