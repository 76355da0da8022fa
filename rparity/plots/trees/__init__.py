"""Plots of trees and of dissimilarities."""

__all__: list[str] = []
