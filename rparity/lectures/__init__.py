"""The two lectures: Python ports paired with R scripts, run into a page or notebooks."""
