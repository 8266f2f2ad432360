"""What an utterance may have been, and the evidence that witnesses give for it."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Protocol

from voicegame.audio.segmenter import Segment
from voicegame.hearing.vocabulary import Vocabulary

Evidence = dict[str, float]
Priors = Mapping[Hashable, float]  # log odds by meaning, from the state of the game


class Kind(StrEnum):
    """Each has weights of its own. All but members are rivals, of which exactly one is true."""

    NONE = auto()  # none of these; its phrase is the nearest everyday word
    NAME = auto()
    ANSWER = auto()
    UNASKED = auto()
    STRANGER = auto()  # any name that is not enrolled; its phrase is the nearest common one
    RUN = auto()  # several names, in a row or on top of each other
    MEMBER = auto()  # one of those names


@dataclass
class Candidate:
    kind: Kind
    phrase: str
    start: float
    end: float
    evidence: Evidence = field(default_factory=dict)


class Witness(Protocol):
    def testify(self, segment: Segment, vocabulary: Vocabulary, candidates: Sequence[Candidate]) -> bool:
        """Add to the candidates' evidence. False if it has nothing to say."""


def clipped(value: float, low: float, high: float) -> float:
    return float(max(low, min(value, high)))
