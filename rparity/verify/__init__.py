"""Snapshots of R and Python values, the one comparer, and the ``verify`` and ``record`` jobs."""
