"""One word and its truth."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Card:
    word: str
    definition: str
    part: str = ""  # noun, verb, adjective or adverb; empty where the deck does not say
    sound: str = ""  # a respelling for the voice, where it would say the word wrongly
    other_senses: tuple[str, ...] = ()  # announced as not in play
    family: bool = True
    children: bool = False  # it suits a nine-year-old
    wordings: tuple[str, ...] = ()  # other ways to put the definition
    bluffs: tuple[tuple[str, ...], ...] = ()  # each in all its wordings; the last may be lent to another word

    @property
    def truths(self) -> tuple[str, ...]:
        return self.definition, *self.wordings
