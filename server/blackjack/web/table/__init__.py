"""A table's pages."""
