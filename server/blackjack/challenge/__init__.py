"""Challenges: the same cards for everyone, played alone, and places by how well each guest decided."""
