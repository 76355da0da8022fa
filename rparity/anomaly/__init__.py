"""Anomaly scores, and how to judge them."""
