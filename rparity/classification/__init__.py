"""Methods that learn known classes, and the preparation of their data."""
