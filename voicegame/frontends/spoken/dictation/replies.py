"""What a writer's reply to a question comes to. After a read-back it may be a correction."""

import re
from collections.abc import Sequence

import numpy as np

from voicegame.frontends.spoken.dictation.revising import is_a_patch, resembles, unlikeness
from voicegame.game.player import Player
from voicegame.hearing.dictation.takes import Take
from voicegame.language import phrases
from voicegame.language.amendments import Amendment, amendment
from voicegame.language.dictation import look_of_a_definition
from voicegame.language.doubts import is_a_doubt
from voicegame.language.heard import Dictated, Expect, Heard, Order, Unclear, Unsure, Yes
from voicegame.language.intents import SURE, read

_LIKELY, _CLEAR = 0.4, 0.8  # beliefs
_A_GUESS, _PER_WORD = -0.4, 0.5  # in log probability: Whisper writes "yes" for a mumble too, but with no conviction
_NEARLY = 0.25  # of the phones
_HEDGED = re.compile(r"\b(?:but|except|guess|suppose)\b|\?")


def reply(take: Take, listed: Sequence[Heard], expect: Expect, offered: str, players: tuple[Player, ...]) -> Heard:
    """A yes must be clear by itself, or likely and seconded by the closed vocabulary, which has `listed` it."""
    if expect is Expect.READ_BACK and is_a_doubt(take.text):
        return Unsure()
    reading = read(take.shares, expect, players)
    meant = next(iter(reading.heard(_LIKELY)), Unclear())
    if expect is Expect.READ_BACK and offered and _amends(amendment(take.text), meant, offered, players):
        return Dictated(take.text)
    if not isinstance(meant, Yes):
        return meant if reading.belief > SURE else _sounding_like(take.text, expect, players)
    well_heard = np.logaddexp.reduce(list(take.wordings.values())) > _A_GUESS - _PER_WORD * len(take.text.split())
    plain = reading.belief > _CLEAR or meant in phrases.look_up(take.text, expect, players)
    return meant if (meant in listed or (plain and well_heard)) and not _HEDGED.search(take.text) else Unclear()


def _sounding_like(text: str, expect: Expect, players: tuple[Player, ...]) -> Heard:
    """Whispered, "bluff for me" is written "love for me"."""
    orders = {way: each for way, each in phrases.vocabulary(expect, players).items() if isinstance(each, Order)}
    nearest = min(orders, key=lambda way: unlikeness(text, way))
    return orders[nearest] if unlikeness(text, nearest) < _NEARLY else Unclear()


def _amends(said: Amendment, meant: Heard, offered: str, players: tuple[Player, ...]) -> bool:
    """As "no, burp" does, and "no, that's wrong" does not."""
    if not said.words or phrases.look_up(said.words, Expect.READ_BACK, players):
        return False
    if said.spelt or (said.swap and resembles(said.swap[0], offered)):
        return True
    an_answer_by_itself = read({said.words: 1.0}, Expect.READ_BACK, players).heard(_CLEAR)
    if an_answer_by_itself or (isinstance(meant, Yes | Order) and not (said.denies or said.adds)):
        return False
    another_text = look_of_a_definition(said.words) > 0 and not is_a_patch(said, offered)
    return said.denies or said.adds or another_text or resembles(said.words, offered)
