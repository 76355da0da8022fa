"""Random cases and random programs, checked against live R."""
