"""A challenge's pages."""
