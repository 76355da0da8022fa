"""Run a draft, under limits, to learn which plain forms give the same values."""
