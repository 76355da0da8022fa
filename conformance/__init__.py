"""rparity against live R: a harness on rpy2, and cases as data."""
