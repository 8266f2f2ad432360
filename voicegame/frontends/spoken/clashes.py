"""Names that could be taken for something else."""

from collections.abc import Iterable, Sequence
from functools import cache

from voicegame.frontends.spoken.vocabularies import sounds
from voicegame.game.player import Player
from voicegame.hearing.phonetics.likeness import distance
from voicegame.hearing.phonetics.pronouncing import word_sounds
from voicegame.language import phrases
from voicegame.language.heard import Expect, Order

_ALIKE_NAMES = 0.75  # less than one plainly different phone: Ann and Dan, Ben and Ken
_ALIKE_SHARE = 0.17  # of a long name's phones
_ALIKE_WORDS = 0.45  # a word is asked for at other moments than a name, so only a homophone does harm


def too_alike(ours: Iterable[str], theirs: Sequence[str]) -> bool:
    return any(
        distance(one, other) <= max(_ALIKE_NAMES, _ALIKE_SHARE * len(one.split())) for one in ours for other in theirs
    )


def clash(player: Player, others: Sequence[Player]) -> str | None:
    ours = sounds(player)
    for other in others:
        if too_alike(ours, sounds(other)):
            return other.name
    return next(
        (words for words, sound in _reserved() if any(distance(sound, way) <= _ALIKE_WORDS for way in ours)), None
    )


@cache
def _reserved() -> list[tuple[str, str]]:
    """Numbers, yes and no, and the commands short enough to be a name."""
    meanings = {**phrases.vocabulary(Expect.NUMBER, ()), **phrases.vocabulary(Expect.YESNO, ())}
    reserved = []
    for words, meaning in meanings.items():
        if len(words.split()) <= (2 if isinstance(meaning, Order) else 1):
            first, *rest = map(word_sounds, words.split())
            reserved += [(words, " ".join([way, *(ways[0] for ways in rest)])) for way in first]
    return reserved
