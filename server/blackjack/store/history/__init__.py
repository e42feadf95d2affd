"""Finished rounds and matches."""
