"""Heat maps, and pictures of correlation matrices."""
