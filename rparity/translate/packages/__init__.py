"""One file for each R package, with one `Record` for each of its functions."""
