"""Gaussian mixtures, as in R's package mclust."""
