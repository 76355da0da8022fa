"""The minimisers that R's ``optim`` runs."""
