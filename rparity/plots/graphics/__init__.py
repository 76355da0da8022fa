"""R's base graphics on matplotlib."""
