"""The SQLite file on disk: its log, its copies, and noticing that it was replaced."""
