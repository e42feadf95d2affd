"""The live parts of a page: what each shows, and how it is sent."""
