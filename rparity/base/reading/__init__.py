"""Tables in text files: from bytes to text, to records, to typed columns."""
