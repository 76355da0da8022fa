"""Partitions into k groups, and overlapping clusters."""
