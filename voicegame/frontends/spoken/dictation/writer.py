"""Which of the phrases heard in a visit are the writer's, and which came from across the table."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from voicegame.audio.samples import Samples
from voicegame.hearing.endpointer import Utterance
from voicegame.language.heard import Heard

# Log odds of nearness: how far a phrase may fall short of the writer's nearest, and what is near enough anyhow.
_FARTHER, _NEAR_ENOUGH = 3.0, 1.0
_FAINTER, _FAINTER_IF_NEAR = 10.0, 18.0  # decibels


@dataclass(frozen=True, eq=False)
class Phrase:
    utterance: Utterance
    listed: list[Heard]  # what the closed vocabulary made of it


@dataclass(frozen=True)
class Presence:
    """How a voice comes across."""

    nearness: float
    level: float

    def takes_in(self, other: "Presence") -> bool:
        if other.nearness > _NEAR_ENOUGH:
            return other.level > self.level - _FAINTER_IF_NEAR
        return other.nearness > min(self.nearness - _FARTHER, 0.0) and other.level > self.level - _FAINTER


def presence(phrases: Sequence[Phrase]) -> Presence:
    heard = [phrase.utterance for phrase in phrases]
    near = np.average([each.nearness for each in heard], weights=[each.segment.spoken for each in heard])
    return Presence(float(near), max(each.segment.level for each in heard))


def writers(phrases: Sequence[Phrase]) -> list[Phrase]:
    """Those that go with the nearest. Between two that are alike in that, the louder is the nearer."""

    def claim(phrase: Phrase) -> float:
        segment = phrase.utterance.segment
        return min(phrase.utterance.nearness, _FARTHER) + segment.level / _FAINTER + math.log(segment.spoken)

    nearest = presence([max(phrases, key=claim)]) if phrases else None
    return [phrase for phrase in phrases if nearest and nearest.takes_in(presence([phrase]))]


def sound_of(phrases: Sequence[Phrase]) -> Samples:
    """A long pause shrinks to the quiet that each phrase has at its ends."""
    return np.concatenate([phrase.utterance.segment.samples for phrase in phrases])
