"""Run a case in R and in Python, and compare all that it gives."""
