"""The name in an introduction."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from voicegame.first_names import FirstName
from voicegame.frontends.spoken.vocabularies import INTRODUCTIONS
from voicegame.game.player import Player
from voicegame.game.rules import LONGEST_NAME
from voicegame.hearing.naming import Introduction
from voicegame.hearing.transcript import Transcript
from voicegame.language.heard import Expect, Guess, Newcomer
from voicegame.language.intents import parsed

SPELT_OUT = re.compile(r"\b(?:[A-Za-z][-., ]+){2,}[A-Za-z]\b(?!['’])\.?")
_FRAME = re.compile(rf"((?:(?:{'|'.join(INTRODUCTIONS)})\W+)*)(.+?)((?: here)?\W*)", re.IGNORECASE)
_MOST_GUESSES = 8


def introduction(transcript: Transcript, name: str, players: Sequence[Player]) -> Introduction:
    """Whisper makes ordinary words of some names, as "on it" of Ahmed. Without a `name`, those stand for it."""
    text = next((text for text in transcript.wordings if name in text), "") if name else ""
    before, _, after = text.rpartition(name) if text else _framed(transcript.text)
    written: dict[str, float] = defaultdict(float)
    for other, share in transcript.wordings.items():
        names = parsed(other, Expect.NEWCOMER, players).names
        written[name if name in names else names[-1] if names else _framed(other)[1].capitalize()] += share
    return Introduction(before, after, {name: share for name, share in written.items() if name})


def guessing(newcomer: Newcomer, ranked: Sequence[tuple[FirstName, float]]) -> Newcomer:
    guesses = [Guess(name.name[:LONGEST_NAME], name.sounds[0], belief) for name, belief in ranked if name.sounds]
    return replace(newcomer, name=guesses[0].name, guesses=tuple(guesses[:_MOST_GUESSES])) if guesses else newcomer


def _framed(text: str) -> tuple[str, str, str]:
    match = _FRAME.fullmatch(text)
    return (match[1], match[2], match[3]) if match else ("", text, "")
