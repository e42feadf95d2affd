"""Opening, reading and writing the database."""
