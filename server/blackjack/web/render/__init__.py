"""Turning pages and parts into HTML, in the reader's language."""
