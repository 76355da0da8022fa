"""Methods that reduce dimensions."""
