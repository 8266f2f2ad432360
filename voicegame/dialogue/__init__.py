"""Saying, asking, confirming and pausing; the evening's game, journal and scene."""
