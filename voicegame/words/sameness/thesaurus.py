"""Everyday words, sorted by what players would and would not take for the same thing."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from voicegame.plain import folded
from voicegame.words.wordlists import items_of, lines_of

Meaning = tuple[int, int]  # the line of lists/thesaurus.txt, and the place between its bars


@cache
def _meanings() -> dict[str, set[Meaning]]:
    found = defaultdict(set)
    for number, line in enumerate(lines_of("thesaurus")):
        for place, synonyms in enumerate(line.split("|")):
            for entry in items_of(synonyms):
                found[folded(entry)].add((number, place))
    return dict(found)


def meanings(entries: Iterable[str]) -> frozenset[Meaning]:
    return frozenset(meaning for entry in entries for meaning in _meanings().get(entry, ()))


def in_contrast(ours: frozenset[Meaning], theirs: frozenset[Meaning]) -> bool:
    return ours.isdisjoint(theirs) and not {line for line, _ in ours}.isdisjoint(line for line, _ in theirs)
