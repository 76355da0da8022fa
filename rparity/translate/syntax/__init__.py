"""R source as syntax trees."""
