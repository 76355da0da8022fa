"""Time rparity, R and the Python peers side by side: ``python -m benchmarks``."""
