"""All that a guest can do at a table, a row for each command."""
