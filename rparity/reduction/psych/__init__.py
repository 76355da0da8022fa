"""The factor analysis of R's package psych."""
