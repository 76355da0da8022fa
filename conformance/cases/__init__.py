"""Each module lists `CASES` for one function or family."""
