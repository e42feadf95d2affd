"""The home page, and the form for a table's rules."""
