"""Counting a real shoe: what a guest had not seen, and marks for their counts, bets and moves."""
