"""A tournament's pages and their live parts."""
