"""Python values as R sees them: vectors, labels, results, arguments and printed text."""
