"""Blackjack for friends in a browser."""
