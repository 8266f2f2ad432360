"""Deck files, however they were saved. `loading.load_cards` is the way in."""
