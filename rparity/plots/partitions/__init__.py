"""Plots of partitions and of the choice of k."""
