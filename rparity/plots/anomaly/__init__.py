"""Plots of first digits and ROC curves."""
