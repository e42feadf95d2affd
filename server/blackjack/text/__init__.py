"""Sentences, refusals, and reading what people type."""
