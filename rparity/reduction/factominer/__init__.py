"""The principal components of R's package FactoMineR."""
