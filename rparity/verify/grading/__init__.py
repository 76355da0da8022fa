"""Grade a whole class: run each submission apart, and write the marks and the feedback."""
