"""Distances, dissimilarities and similarities."""
