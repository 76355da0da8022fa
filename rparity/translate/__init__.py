"""From R source to a Python draft. Nothing here runs the input."""
