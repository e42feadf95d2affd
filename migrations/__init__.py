"""Alembic migrations, which the server runs as it starts."""
