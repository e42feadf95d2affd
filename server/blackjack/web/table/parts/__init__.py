"""The live parts of a table's page."""
