"""Voiceprints as a witness. It is the cheapest, and the only one that can tell voices apart where they overlap."""

import math
from collections.abc import Sequence
from dataclasses import replace

from voicegame.audio.segmenter import Segment
from voicegame.hearing.candidates import Candidate, Evidence, Kind, clipped
from voicegame.hearing.prints.album import Album
from voicegame.hearing.prints.groups import Groups
from voicegame.hearing.prints.spectra import HOP, mixture
from voicegame.hearing.prints.warping import Placement, Templates, misfit
from voicegame.hearing.vocabulary import Vocabulary


class Voiceprints:
    """The album goes by the words that a player says, so a new call name starts a new print."""

    def __init__(self) -> None:
        self.album = Album()

    def examine(self, segment: Segment, vocabulary: Vocabulary) -> "Testimony | None":
        """None unless a name is asked for, and one of those voices is known."""
        prints = {name: each for name in vocabulary.run if (each := self.album.prints.get(vocabulary.spelt(name)))}
        if not prints:
            return None
        each_alone = {name: Templates({name: each}) for name, each in prints.items()}
        return Testimony(segment, Groups(mixture(segment), Templates(prints), each_alone), list(prints))


class Testimony:
    def __init__(self, segment: Segment, groups: Groups, known: Sequence[str]) -> None:
        self._segment, self._groups, self.known = segment, groups, known

    @property
    def count(self) -> int:
        """Of the voices that best explain the sound."""
        return len(self._groups.likeliest)

    def candidates(self, setting: Evidence) -> list[Candidate]:
        """What it can judge unaided: whether this is one known voice. "None of these" stands for all else."""
        names = [self.on(Candidate(Kind.NAME, name, *self._segment.times, setting), setting) for name in self.known]
        return [Candidate(Kind.NONE, "", *self._segment.times), *names]

    def on(self, candidate: Candidate, given: Evidence) -> Candidate:
        """The candidate with this witness's evidence and what is `given`, in place of its own."""
        groups, name = self._groups, candidate.phrase
        if candidate.kind is Kind.NONE:
            return candidate
        if candidate.kind is Kind.RUN:
            return replace(candidate, evidence=given | self._several())
        if name not in self.known:
            unknown = {f"no print, {what}": value for what, value in (given | self._anybody()).items()}
            return replace(candidate, evidence=unknown)
        if candidate.kind is Kind.MEMBER:
            group = min((each for each in groups.scores if name in each), key=groups.fair)
            evidence = self._among_others(name)
        else:
            group, evidence = frozenset([name]), self._alone(name)
        start, end = self._times(groups.placements[group][name])
        return replace(candidate, start=start, end=end, evidence=given | evidence)

    def _alone(self, name: str) -> Evidence:
        groups, group = self._groups, frozenset([name])
        score, placement = groups.scores[group], groups.placements[group][name]
        rival = min((groups.scores[other] for other in groups.best(1) if other != group), default=-0.5)
        sound = misfit(groups.mixture.spectra - groups.mixture.floor)
        return _fit(score) | {
            "ahead": clipped(rival - score, 0, 1),
            "behind": clipped(score - rival, 0, 0.5),
            "another voice": clipped(groups.score(1) - groups.score(2), 0, 0.4),
            "sound outside": math.sqrt(max(1 - float(sound[placement.start : placement.end].sum()) / groups.whole, 0)),
            "warped": clipped(placement.warping / groups.whole / math.exp(score), 0, 0.3),
            "little sound": clipped(1.5 - math.log(groups.whole), 0, 2),
        }

    def _several(self) -> Evidence:
        groups = self._groups
        second, third = groups.score(1) - groups.score(2), groups.score(2) - groups.score(3)
        return _fit(groups.score(3)) | {
            "second voice": clipped(second, 0, 0.2),
            "plain second voice": clipped(second - 0.2, 0, 0.4),
            "third voice": clipped(third, 0, 0.2),
            "one would do": clipped(-groups.score(1) - 1, 0, 1.2),
        }

    def _among_others(self, name: str) -> Evidence:
        groups = self._groups
        with_it = min(groups.fair(group) for group in groups.scores if name in group)
        without = min((groups.fair(group) for group in groups.scores if name not in group), default=0.0)
        return {
            "needed": clipped(without - with_it, -0.1, 0.1),
            "much needed": clipped(without - with_it - 0.1, 0, 0.4),
            "in the way": clipped(with_it - without - 0.1, 0, 0.4),
            "in the best pair": float(any(name in pair for pair in groups.best(2)[:1])),
            "near alone": clipped(groups.scores[frozenset([name])] - groups.score(1), 0, 1),
            "poor fit": clipped(groups.score(3) + 1.5, 0, 1.2),
        }

    def _anybody(self) -> Evidence:
        return {"a known voice fits": clipped(-self._groups.score(3) - 0.6, 0, 1.2)}

    def _times(self, placement: Placement) -> tuple[float, float]:
        start, end = (self._segment.origin + HOP * frame for frame in (placement.start, placement.end))
        return clipped(start, *self._segment.times), clipped(end, *self._segment.times)


def _fit(score: float) -> Evidence:
    return {
        "fair fit": clipped(-score, 0, 0.8),
        "good fit": clipped(-score - 0.8, 0, 0.5),
        "close fit": clipped(-score - 1.3, 0, 0.9),
    }
