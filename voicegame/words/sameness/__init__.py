"""Telling when two definitions mean the same. `comparing` is the way in."""
