"""The database, which is the truth: SQLite or PostgreSQL, through the same statements."""
