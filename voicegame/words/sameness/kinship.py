"""What WordNet makes of two words."""

from dataclasses import dataclass
from functools import lru_cache

from voicegame.plain import folded
from voicegame.words import wordnet
from voicegame.words.sameness.roots import roots
from voicegame.words.wordnet import Address

_SENSES = 3  # rarer senses make nearly any two words synonyms
_PEOPLE_TOPIC = 18


@dataclass(frozen=True, slots=True)
class Kin:
    """A word's common senses, and the senses that are one link from them."""

    senses: frozenset[Address]
    derived: frozenset[Address]  # the same idea as another part of speech
    similar: frozenset[Address]
    broader: frozenset[Address]
    opposite: frozenset[Address]
    gloss: frozenset[str]  # the words that define those senses
    person: bool


@lru_cache(maxsize=1024)
def kin_of(word: str) -> Kin:
    senses = wordnet.senses(word, _SENSES)

    def linked(*symbols: str) -> frozenset[Address]:
        return frozenset(address for sense in senses for address in sense.linked(*symbols))

    return Kin(
        senses=frozenset(sense.address for sense in senses),
        derived=linked("+", "\\"),
        similar=linked("&", "$", "^"),
        broader=linked("@", "@i"),
        opposite=linked("!"),
        gloss=frozenset(word for sense in senses for word in folded(sense.gloss).split()),
        person=any(sense.topic == _PEOPLE_TOPIC for sense in senses),
    )


def synonyms(a: str, b: str) -> bool:
    ours, theirs = kin_of(a), kin_of(b)
    return bool(ours.senses & (theirs.senses | theirs.derived) or theirs.senses & ours.derived)


def neighbours(a: str, b: str) -> bool:
    """Whether one is a shade, or a kind, of the other."""
    ours, theirs = kin_of(a), kin_of(b)
    return bool(ours.senses & (theirs.similar | theirs.broader) or theirs.senses & (ours.similar | ours.broader))


def opposites(a: str, b: str) -> bool:
    ours, theirs = kin_of(a), kin_of(b)
    return bool(ours.opposite & (theirs.senses | theirs.similar) or theirs.opposite & (ours.senses | ours.similar))


def defines(word: str, defined: str) -> bool:
    """Whether `word` is used in saying what `defined` means."""
    forms = {form for root in roots(word) for form in (root, f"{root}s", f"{root}ing", f"{root}ed", f"{root}ly")}
    return not kin_of(defined).gloss.isdisjoint(forms)
