"""Witnesses propose, and one judge decides: a softmax over the candidates, of which "none of these" is always one.

The weights are fitted by scripts/tools/fit_judge.py.
"""

import json
from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import combinations

import numpy as np

from voicegame.audio.segmenter import Segment
from voicegame.hearing.candidates import Candidate, Evidence, Kind, Witness, clipped
from voicegame.hearing.sphinx import Sphinx
from voicegame.hearing.vocabulary import Vocabulary

# What a mistake costs, in units of asking again, by the witnesses heard: other words taken for an answer, and one
# answer for another.
_COSTS = {"all": (0.8, 2.0), "cheap": (1.0, 1.5)}
_ANOTHER_NAME = 1.5  # times as much, since it spoils two votes
# Posteriors at which to act.
_CERTAIN = 0.95  # there is no need to wait and see whether a sentence follows
_NEAR = 0.02  # worth asking about
_SETTLED = 0.98  # one way or the other, so that the costly witness is spared
_WORTH_DECODING, _ADDRESSED = 0.05, 0.5  # that the sound is a word or two from somebody at the table

_LONGEST_PHRASE, _LONGEST_ANSWER = 4.0, 1.6  # seconds


@dataclass(frozen=True)
class Verdict:
    understood: tuple[Candidate, ...] = ()  # in order of time
    unclear: bool = False  # it was near an answer, and some or all of it was not understood
    certain: bool = False
    like_an_answer: bool = False  # short, and plainly somebody at the table


@cache
def weights() -> dict[str, dict[str, Evidence]]:
    """By the witnesses heard, then by the kind of candidate, then by the name of the evidence."""
    return dict(json.loads((files(__package__) / "judge.json").read_bytes()))


def circumstances(segment: Segment, chatter: float, over_mod: bool) -> Evidence:
    """An answer is a sure voice, at least a syllable long, that stands out from the room and from other voices."""
    return {
        "bias": 1.0,
        "unsure voice": 1 - segment.voice,
        "brief": clipped(0.25 - (segment.end - segment.start), 0, 1),
        "faint": clipped(14 - segment.above_room, 0, 14),
        "noisy": clipped(32 - segment.above_room, 0, 15),
        "other voices": clipped(15 - segment.contrast, 0, 20),
        "chatter": clipped(chatter, 0, 1.5),
        "long amid chatter": clipped(chatter, 0, 1.5) * clipped(segment.spoken - 0.6, 0, 0.5),
        "over the mod": float(over_mod),
    }


class Judge:
    def __init__(self, sphinx: Sphinx, cheap: Sequence[Witness] = (), costly: Witness | None = None) -> None:
        self._sphinx, self._cheap, self._costly = sphinx, cheap, costly

    def weigh(self, segment: Segment, vocabulary: Vocabulary, setting: Evidence) -> Verdict:
        addressed = _softmax([0.0, _score(weights()["sound"]["addressed"], setting)])[1]
        short = segment.spoken < _LONGEST_ANSWER
        if addressed < _WORTH_DECODING or segment.end - segment.start > _LONGEST_PHRASE or not vocabulary.phrases:
            return Verdict()
        candidates = self.candidates(segment, vocabulary, setting)
        heard, posteriors = "cheap", _posteriors(candidates, weights()["cheap"])
        if max(posteriors) < _SETTLED and self._costly and self._costly.testify(segment, vocabulary, candidates):
            heard, posteriors = "all", _posteriors(candidates, weights()["all"])
        none, (cost_of_none, cost_of_another) = posteriors[0], _COSTS[heard]
        cost_of_another *= _ANOTHER_NAME if vocabulary.run else 1
        beliefs = _by_meaning(candidates, posteriors, vocabulary)
        believed = [each for p, each in beliefs if p > cost_of_none * none + cost_of_another * (1 - p - none)]
        believed.sort(key=lambda each: each.start)
        several = any(each.kind is Kind.RUN and p > 0.5 for each, p in zip(candidates, posteriors, strict=True))
        unclear = (several and len(believed) < 2) if believed else (short and 1 - none > _NEAR)
        certain = bool(believed) and all(max(belief, 1 - belief) > _CERTAIN for belief, _ in beliefs)
        return Verdict(tuple(believed), unclear, certain, short and (bool(believed) or addressed > _ADDRESSED))

    def candidates(self, segment: Segment, vocabulary: Vocabulary, setting: Evidence) -> list[Candidate]:
        """With the evidence of the cheap witnesses. "None of these" has none, and so scores 0."""
        candidates = self._sphinx.propose(segment, vocabulary)
        for candidate in candidates[1:]:
            candidate.evidence |= setting
        for witness in self._cheap:
            witness.testify(segment, vocabulary, candidates)
        return candidates


def _score(weights: Evidence, evidence: Evidence) -> float:
    return sum(weights.get(name, 0.0) * value for name, value in evidence.items())


def runs(members: int) -> list[tuple[int, ...]]:
    """Who may have spoken together. More than three are seldom all made out."""
    return [*combinations(range(members), 2), *combinations(range(members), 3)]


def _softmax(scores: Sequence[float]) -> list[float]:
    return list(np.exp(np.subtract(scores, np.logaddexp.reduce(scores)))) if scores else []


def _posteriors(candidates: Sequence[Candidate], weights: Mapping[str, Evidence]) -> list[float]:
    """Members come last, after the run. They share out its posterior by pairs and threes, whose scores add up."""
    scores = [_score(weights.get(each.kind, {}), each.evidence) for each in candidates]
    count = sum(each.kind is not Kind.MEMBER for each in candidates)
    rivals, members = _softmax(scores[:count]), scores[count:]
    groups = runs(len(members))
    shares = list(zip(groups, _softmax([sum(members[at] for at in group) for group in groups]), strict=True))
    return rivals + [rivals[-1] * sum(share for group, share in shares if at in group) for at in range(len(members))]


def _by_meaning(
    candidates: Sequence[Candidate], posteriors: Sequence[float], vocabulary: Vocabulary
) -> list[tuple[float, Candidate]]:
    """A name may have been said alone or in a run. Each meaning's sum comes with its likeliest candidate."""
    meanings: dict[Hashable, list[tuple[float, Candidate]]] = defaultdict(list)
    for posterior, candidate in sorted(zip(posteriors, candidates, strict=True), key=lambda pair: -pair[0]):
        if candidate.kind not in (Kind.NONE, Kind.RUN):
            meanings[vocabulary.phrases.get(candidate.phrase)].append((posterior, candidate))
    return [(sum(posterior for posterior, _ in ways), ways[0][1]) for ways in meanings.values()]
