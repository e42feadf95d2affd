"""Judging what guests did: their mistakes and the reasons, a night's recap and awards, and an attempt's score."""
