"""Guests, their practice, and erasing them."""
