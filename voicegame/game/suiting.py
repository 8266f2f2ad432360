"""Terms for a table that has not chosen its own: what it had last time, or what suits its size."""

from collections.abc import Collection
from dataclasses import replace
from enum import Enum, auto

from voicegame.game.rules import Entry, Terms

_USUAL_WORDS, _FEWEST_WORDS = 6, 3
_MOST_VISITS = 40  # to the microphone or keyboard in a game, at about half a minute each


class Aspect(Enum):
    RULES = auto()
    VOTING = auto()
    LENGTH = auto()
    ENTRY = auto()
    TIME = auto()
    PHONES = auto()
    CHILDREN = auto()
    FAVOURITE = auto()
    FINALE = auto()


# Those that are one term, on which no other hangs.
_ALONE = {
    Aspect.TIME: "writing_seconds", Aspect.CHILDREN: "children", Aspect.FAVOURITE: "favourite", Aspect.FINALE: "finale",
}  # fmt: skip


def suited(terms: Terms, players: int, chosen: Collection[Aspect], *, phones: bool) -> Terms:
    """A rotating mod keeps to whole circuits, so that everybody sits out as often."""
    if players == 1 and Aspect.ENTRY not in chosen:
        terms = with_entry(terms, Entry.HOUSE)
    if Aspect.LENGTH in chosen or terms.goal is not None or not players:
        return terms
    words = players * max(1, round(_USUAL_WORDS / players))
    if not (phones or terms.rotating or terms.entry is Entry.HOUSE):
        words = min(words, max(_FEWEST_WORDS, _MOST_VISITS // players))
    return with_length(terms, words, players)


def as_last_time(terms: Terms, last: Terms, chosen: Collection[Aspect]) -> Terms:
    """A keyboard may not be there tonight, so that is not carried over."""
    if Aspect.RULES not in chosen:
        terms = replace(terms, rules=last.rules, voting=terms.voting if Aspect.VOTING in chosen else last.voting)
    if Aspect.LENGTH not in chosen and terms.rules == last.rules:
        terms = replace(terms, goal=last.goal, circuits=last.circuits, words=last.words)
    if Aspect.ENTRY not in chosen and last.entry is not Entry.KEYBOARD:
        terms = with_entry(terms, last.entry)
    return replace(terms, **{name: getattr(last, name) for aspect, name in _ALONE.items() if aspect not in chosen})


def with_entry(terms: Terms, entry: Entry) -> Terms:
    """Slips need a player to read them in."""
    rotating = entry is Entry.PAPER or (terms.rotating and terms.entry is not Entry.PAPER)
    return replace(terms, entry=entry, rotating=rotating, batch=1 if entry is Entry.HOUSE else terms.batch)


def with_length(terms: Terms, words: int, players: int) -> Terms:
    """In circuits where it comes to that, so that a latecomer still brings a word."""
    if players and words % players == 0:
        return replace(terms, circuits=words // players, words=None)
    return replace(terms, circuits=1, words=words)
