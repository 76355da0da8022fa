"""Hierarchical clustering and trees."""
