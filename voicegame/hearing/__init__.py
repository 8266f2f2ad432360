"""Utterances in, verdicts out: witnesses propose, and one judge decides. Knows nothing of the game."""
