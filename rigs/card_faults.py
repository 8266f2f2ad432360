"""The rules that every built-in card keeps."""

import re
from collections.abc import Iterator

from rigs.dictionaries import Sense
from voicegame.game.card import Card
from voicegame.game.rules import LONGEST_FAKE
from voicegame.plain import folded
from voicegame.words.tidying.rude import is_rude

FEWEST_WORDS, MOST_WORDS = 4, 11
TERSE, CHATTY = range(1, 6), range(12, 19)  # words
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


def wording_faults(card: Card) -> Iterator[str]:
    """The ways in which its truth or its bluffs could not blend in at some table."""
    if len(card.bluffs) != 2:
        yield f"it has {len(card.bluffs)} bluffs"
    if card.children and not card.family:
        yield "it is for children and not for families"
    for wordings in (card.truths, *card.bluffs):
        for kind, lengths in (("terse", TERSE), ("chatty", CHATTY)):
            if not any(len(text.split()) in lengths for text in wordings):
                yield f"'{wordings[0]}' has no {kind} wording"
        for text in wordings:
            if _DICTIONARY_TALK.search(text) or len(text) > LONGEST_FAKE or f" {card.word} " in f" {folded(text)} ":
                yield f"no player would write '{text}'"
            if card.part == "verb" and not text.startswith("to "):
                yield f"'{text}' lacks its 'to'"


def rude_faults(card: Card) -> Iterator[str]:
    """An adult card's truth may be rude, and no bluff may."""
    clean = [*card.truths * card.family, *(text for bluff in card.bluffs for text in bluff)]
    return (f"'{text}' is rude" for text in clean if is_rude(text))


def _share_a_stem(word: str, other: str) -> bool:
    return word[:5] == other[:5] or (len(other) >= 4 and word.startswith(other)) or other.startswith(word)


def source_faults(card: Card, senses: list[Sense]) -> Iterator[str]:
    if not senses:
        yield "it is in neither dictionary"
    for text in (*card.truths, *card.other_senses):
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
