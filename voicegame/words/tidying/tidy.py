"""A definition as it is read out, whoever wrote it and however it arrived."""

from voicegame.words.tidying.styling import styled


def tidy(text: str, word: str = "", part: str = "") -> str:
    """A definition of `word`, whose part of speech is `part`: empty if nothing sayable is left."""
    return styled(text, word)
