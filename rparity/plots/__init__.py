"""Plots. No module here imports a plotting library until it draws."""
