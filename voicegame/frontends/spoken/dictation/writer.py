"""Which of the phrases heard in a visit are the writer's, and which came from across the table."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from voicegame.audio.samples import Samples
from voicegame.hearing.endpointer import Utterance
from voicegame.language.heard import Heard

# Log odds of nearness: how far a phrase may fall short of the writer's nearest, and what is near enough anyhow.
_FARTHER, _FARTHER_IF_LOUDER, _NEAR_ENOUGH = 4.0, 1.0, 2.0
PLAINLY_NEAR = 4.0
_WHISPERED, _ALOUD = 0.3, 0.8
_LOUDER, _FAINTER, _FAINTER_IF_NEAR = 10.0, 10.0, 18.0  # decibels


@dataclass(eq=False)
class Phrase:
    utterance: Utterance
    listed: list[Heard]  # what the closed vocabulary made of it
    talk: bool | None = None  # by its words, if they have been looked into


@dataclass(frozen=True)
class Presence:
    """How a voice comes across."""

    nearness: float
    level: float
    voiced: float

    @property
    def whispered(self) -> bool:
        return self.voiced < _WHISPERED

    def drowns(self, other: "Presence") -> bool:
        return other.level < self.level - _FAINTER_IF_NEAR

    def takes_in(self, other: "Presence") -> bool:
        """A whisperer's voice may break through, but then it is plainly close."""
        if other.nearness > _NEAR_ENOUGH or other.whispered:
            return not self.drowns(other)
        aloud = self.whispered and other.voiced > _ALOUD
        # The same mouth, speaking up, stands clearer of the hiss and so sounds no farther off.
        farther = _FARTHER_IF_LOUDER if other.level > self.level + _LOUDER else _FARTHER
        return not aloud and other.nearness > min(self.nearness - farther, 0) and other.level > self.level - _FAINTER


def presence(phrases: Sequence[Phrase]) -> Presence:
    heard = [phrase.utterance for phrase in phrases]
    signs = [(each.nearness, each.voiced) for each in heard]
    near, voiced = np.average(signs, axis=0, weights=[each.segment.spoken for each in heard]).tolist()
    return Presence(near, max(each.segment.level for each in heard), voiced)


def writers(phrases: Sequence[Phrase]) -> list[Phrase]:
    """Those that go with the nearest. Between two that are alike in that, the louder is the nearer."""

    def claim(phrase: Phrase) -> float:
        voice = presence([phrase])
        near = min(voice.nearness + voice.whispered * _NEAR_ENOUGH, PLAINLY_NEAR)
        return near + PLAINLY_NEAR * voice.level / _FAINTER_IF_NEAR + math.log(phrase.utterance.segment.spoken)

    nearest = presence([max(phrases, key=claim)]) if phrases else None
    return [phrase for phrase in phrases if nearest and nearest.takes_in(presence([phrase]))]


def sound_of(phrases: Sequence[Phrase]) -> Samples:
    """A long pause shrinks to the quiet that each phrase has at its ends."""
    return np.concatenate([phrase.utterance.segment.samples for phrase in phrases])
