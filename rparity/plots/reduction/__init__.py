"""Plots of components, configurations, maps and anomalies."""
