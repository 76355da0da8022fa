"""R's everyday verbs."""
