"""What servers that share PostgreSQL need besides."""
