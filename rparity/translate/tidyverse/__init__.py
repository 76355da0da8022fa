"""dplyr, tidyr, tibble and purrr as pandas method chains and comprehensions."""
