"""What may be said at one moment, and what an engine makes of an utterance."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Protocol

from voicegame.audio.samples import Samples
from voicegame.hearing.phonetics.likeness import same_sound
from voicegame.hearing.phonetics.pronouncing import word_sounds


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
    forced: bool = False  # the nearest phrase is wanted however poorly it fits, since it will be said back
    pause: float = 0.0  # seconds of silence to wait through, where the speaker may stop to think
    longest: float = 4.0  # seconds; anything longer is talk, and is not decoded
    trailers: tuple[str, ...] = ()  # allowed after it

    def sounds(self, word: str) -> tuple[str, ...]:
        return self.names[word].sounds if word in self.names else word_sounds(word)

    def spelt(self, phrase: str) -> str:
        return " ".join(self.names[word].spelling if word in self.names else word for word in phrase.split())

    def decoys(self) -> list[str]:
        """Everyday words, to take the blame for talk. One that sounds just like an answer would only steal it."""
        answers = [sound for phrase in self.answers if " " not in phrase for sound in self.sounds(phrase)]
        words = () if self.forced else word_list("everyday_words")
        return [word for word in words if not any(same_sound(word_sounds(word)[0], sound) for sound in answers)]


@dataclass(frozen=True)
class Guess:
    """A phrase that may have been said, timed from the start of the samples."""

    phrase: str
    start: float
    end: float
    odds: float  # the logarithm of the odds that it was this, and not mere talk
    alone: bool = True  # such guesses are each other's rivals; those of a run may all be right
    hesitant: bool = False  # it came after a hesitation


class Engine(Protocol):
    def decode(self, samples: Samples, background: Samples, vocabulary: Vocabulary) -> list[Guess]:
        """The likeliest phrase of each of the likeliest meanings, given a sample of the room without the speaker."""

    def transcribe(self, samples: Samples) -> str:
        """With the engine's own large vocabulary. May be called from another thread than `decode`."""


class Transcriber(Protocol):
    def transcribe(self, samples: Samples) -> str: ...


@cache
def word_list(name: str) -> tuple[str, ...]:
    return tuple((files(__package__) / f"{name}.txt").read_text(encoding="utf-8").split())
