"""The page on phones and on a TV. `server` runs in the game's process, and `__main__` in one of its own."""
