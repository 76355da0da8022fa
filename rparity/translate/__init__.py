"""From R source to a Python draft: parse, emit the exact draft, run a trial, simplify."""
