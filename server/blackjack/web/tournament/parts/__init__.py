"""The live parts of a tournament's pages."""
