"""ggplot2 and its companions, written as plotnine."""
