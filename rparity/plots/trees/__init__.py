"""Plots of trees and of dissimilarities."""
