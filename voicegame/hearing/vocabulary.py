"""What may be said at one moment."""

import re
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files

from voicegame.hearing.phonetics.likeness import same_sound
from voicegame.hearing.phonetics.pronouncing import word_sounds
from voicegame.plain import folded


@dataclass(frozen=True)
class Name:
    """A word that no dictionary need hold."""

    spelling: str
    sounds: tuple[str, ...]  # ARPAbet, such as "N IY V"


@dataclass(frozen=True, eq=False)  # compared by identity, so that looking up its compiled form costs nothing
class Vocabulary:
    phrases: Mapping[str, Hashable]  # whole utterances with their meanings; two of one meaning are not rivals
    answers: frozenset[str] = frozenset()  # the phrases that were asked for, which are likelier than the rest
    run: tuple[str, ...] = ()  # one-word phrases of which several may be said in a row, or on top of each other
    hesitations: tuple[str, ...] = ()  # allowed before a phrase, and between the words of a run
    names: Mapping[str, Name] = field(default_factory=dict)  # by the word that stands for each in phrases
    rare: frozenset[str] = frozenset()  # answers that are possible but unlikely
    strangers: bool = False  # whether any first name will do
    trailers: tuple[str, ...] = ()  # allowed after a phrase
    figures: Mapping[str, str] = field(default_factory=dict)  # another way in which a word may be written
    letters: bool = False  # are taken down, if it is none of the phrases
    private: bool = False  # it may be whispered, and may be any words
    moment: Hashable = None  # whatever its maker wants back with each utterance
    hint: str = ""  # what Whisper is told came before, so that it knows the names and the subject

    def sounds(self, word: str) -> tuple[str, ...]:
        return self.names[word].sounds if word in self.names else word_sounds(word)

    def pronunciations(self, phrase: str) -> list[str]:
        """Of a longer phrase, only the likeliest."""
        ways = [self.sounds(word) for word in phrase.split()]
        return list(ways[0]) if len(ways) == 1 else [" ".join(sounds[0] for sounds in ways)]

    def spelt(self, phrase: str) -> str:
        return " ".join(self.names[word].spelling if word in self.names else word for word in phrase.split())

    def unpadded(self, words: str) -> str:
        padding = "|".join(map(folded, self.hesitations + self.trailers))
        return re.sub(rf"^(?:(?:{padding})(?: |$))+|(?: (?:{padding}))+$", "", words)

    def decoys(self) -> list[str]:
        """Everyday words, to take the blame for talk. One that sounds just like an answer would only steal it."""
        answers = [sound for phrase in self.answers if " " not in phrase for sound in self.sounds(phrase)]
        words = word_list("everyday_words")
        return [word for word in words if not any(same_sound(word_sounds(word)[0], sound) for sound in answers)]


@cache
def word_list(name: str) -> tuple[str, ...]:
    return tuple((files(__package__) / f"{name}.txt").read_text(encoding="utf-8").split())
