"""The rules that every built-in card keeps."""

import re
from collections.abc import Iterator

from rigs.dictionaries import Sense
from voicegame.game.card import Card
from voicegame.plain import folded

FEWEST_WORDS, MOST_WORDS = 4, 11
LONGEST_SHARED_RUN = 6  # words in a row

_PARTS = ("noun", "verb", "adjective", "adverb")
_DICTIONARY_TALK = re.compile(r"[][(){};:]|\b(pertaining|relating) to\b|\b(esp|etc|e\.g|i\.e)\b", re.I)


def style_faults(card: Card) -> Iterator[str]:
    """The ways in which a card is unlike what a player would write on a slip."""
    words = card.definition.split()
    if not re.fullmatch(r"[a-z]+(-[a-z]+)*", folded(card.word).replace(" ", "-")) or not card.word.islower():
        yield "the word is not in small letters"
    if card.part not in _PARTS:
        yield "it has no part of speech"
    if not FEWEST_WORDS <= len(words) <= MOST_WORDS:
        yield f"its definition has {len(words)} words"
    if card.part == "verb" and words[0] != "to":
        yield "a verb's definition starts with 'to'"
    if card.definition.endswith("."):
        yield "its definition ends in a full stop"
    for text in (card.definition, *card.other_senses):
        if talk := _DICTIONARY_TALK.search(text):
            yield f"'{talk[0]}' belongs in a dictionary"
    for word in folded(card.definition).split():
        if _share_a_stem(folded(card.word), word):
            yield f"'{word}' shares a stem with the word"


def _share_a_stem(word: str, other: str) -> bool:
    return word[:5] == other[:5] or (len(other) >= 4 and word.startswith(other)) or other.startswith(word)


def source_faults(card: Card, senses: list[Sense]) -> Iterator[str]:
    if not senses:
        yield "it is in neither dictionary"
    for text in (card.definition, *card.other_senses):
        if source := next((sense for sense in senses if _copied(text, sense.text)), None):
            yield f"'{text}' is too like the dictionary's '{source.text[:100]}'"


def in_its_part(card: Card, senses: list[Sense]) -> list[Sense]:
    return [sense for sense in senses if card.part in sense.parts or not sense.parts]


def _copied(text: str, source: str) -> bool:
    """A long run of the same words, or a whole clause of five or more."""
    words = folded(text).split()
    runs = (" ".join(words[start : start + LONGEST_SHARED_RUN + 1]) for start in range(len(words) - LONGEST_SHARED_RUN))
    clauses = [folded(clause) for clause in re.split("[.;]", source)]
    return any(f" {run} " in f" {folded(source)} " for run in runs) or (len(words) > 4 and folded(text) in clauses)
