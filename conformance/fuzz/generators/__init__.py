"""Each module maps function names to `GENERATORS`, which turn a `Draw` into a `Case`."""
