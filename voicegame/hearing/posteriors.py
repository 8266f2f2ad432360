"""From evidence to probabilities: a softmax over the candidates, in which "none of these" scores zero.

The weights are fitted by fit_judge.py, fit_prints.py, fit_naming.py and fit_nearness.py in scripts/tools.
"""

import json
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from itertools import combinations

import numpy as np

from voicegame.hearing.candidates import Candidate, Evidence, Kind

WEIGHTS, PRINT_WEIGHTS, NAME_WEIGHTS = "judge.json", "prints/weights.json", "naming.json"
NEARNESS_WEIGHTS = "dictation/nearness.json"


@cache
def weights() -> dict[str, dict[str, Evidence]]:
    """By the witnesses heard, then by the kind of candidate, then by the name of the evidence."""
    names = (WEIGHTS, PRINT_WEIGHTS, NAME_WEIGHTS, NEARNESS_WEIGHTS)
    by_file = (json.loads((files(__package__) / name).read_bytes()) for name in names)
    return {heard: kinds for each in by_file for heard, kinds in each.items()}


def score(heard: str, kind: str, evidence: Evidence) -> float:
    known = weights()[heard].get(kind, {})
    return sum(known.get(name, 0.0) * value for name, value in evidence.items())


def softmax(scores: Sequence[float]) -> list[float]:
    return list(np.exp(np.subtract(scores, np.logaddexp.reduce(scores)))) if scores else []


def runs(members: int) -> list[tuple[int, ...]]:
    """Who may have spoken together. More than three are seldom all made out."""
    return [*combinations(range(members), 2), *combinations(range(members), 3)]


class Posteriors:
    """Members come last, after the run. They share out its posterior by pairs and threes, whose scores add up."""

    def __init__(self, candidates: Sequence[Candidate], scores: Sequence[float]) -> None:
        count = sum(each.kind is not Kind.MEMBER for each in candidates)
        self.rivals, members = softmax(scores[:count]), scores[count:]
        groups = runs(len(members))
        shares = softmax([sum(members[at] for at in group) for group in groups])
        self._groups = [(group, self.rivals[-1] * share) for group, share in zip(groups, shares, strict=True)]
        in_a_run = [sum(share for group, share in self._groups if at in group) for at in range(len(members))]
        self.each = list(zip(self.rivals + in_a_run, candidates, strict=True))

    @property
    def none(self) -> float:
        return self.rivals[0]

    def of_more_voices_than(self, count: int) -> float:
        return sum(share for group, share in self._groups if len(group) > count)
