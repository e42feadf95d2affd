"""Tournaments: seating, stages and places, as pure functions over tables' results."""
