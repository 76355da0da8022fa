"""Public course labs, on which the translator is measured."""
