"""Each module lists the `JOBS` of one family of functions."""
