"""Reading and writing the files that the commands work on."""
