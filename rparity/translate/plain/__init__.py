"""Rules that propose plain Python for an exact call. The trial run keeps those that agree."""
