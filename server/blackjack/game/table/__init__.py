"""A table over many rounds, and what each viewer sees of it."""
