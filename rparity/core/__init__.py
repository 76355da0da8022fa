"""What every other package stands on: input, results, R's text, random numbers, threads."""
