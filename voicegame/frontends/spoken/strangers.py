"""The name of somebody whom the mod has never met, from what the engine and Whisper each made of it."""

import re

from voicegame.game.rules import LONGEST_NAME
from voicegame.hearing.second_opinion import Opinion
from voicegame.hearing.vocabulary import word_list

SPELLING_HINT = "It is spelt A, B, C, D."
_SURE_TOKEN = -1.2  # a log chance
# Whisper, given only a few seconds, tends to say everything again.
_REPEATED_WORD, _REPEATED_LETTERS = re.compile(r"\b(\w+)\W+\1\b.*"), re.compile(r"^(.{3,}?)\1.*")
_INTRODUCED = re.compile(
    r"\W*(?:(?:um|hi|hello)\W+)*(?:(?:i'm|i am|my name is|my name's|it's|this is) )?"
    r"(?-i:([A-Z][^\W\d_]+(?:[ -][A-Z][^\W\d_]+)?))(?:[.,!?].*)?",
    re.IGNORECASE,
)


def introduced(listed: str, opinion: Opinion | None) -> str:
    """The nearest of the common first names, unless Whisper is sure of another."""
    if opinion is None or opinion.worst_token < _SURE_TOKEN:
        return listed
    match = _INTRODUCED.fullmatch(_REPEATED_WORD.sub(r"\1", opinion.text))
    if match and len(match[1]) <= LONGEST_NAME and match[1].split()[0].lower() not in word_list("everyday_words"):
        return match[1]
    return listed


def spelt(letters: str, opinion: Opinion | None) -> str:
    """The engine counts letters well, and Whisper tells them apart well."""
    written = "".join(re.findall(r"[a-z]", opinion.text.lower() if opinion else ""))
    if len(written) > len(letters) + 1:
        written = _REPEATED_LETTERS.sub(r"\1", written)
    return (written if written and abs(len(written) - len(letters)) <= 1 else letters)[:LONGEST_NAME].capitalize()
