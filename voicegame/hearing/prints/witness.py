"""Voiceprints as a witness. It is the cheapest, and the only one that can tell voices apart where they overlap."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from voicegame.audio.segmenter import Segment
from voicegame.hearing.candidates import Candidate, Evidence, Kind, clipped
from voicegame.hearing.prints.agreement import agreement
from voicegame.hearing.prints.album import Album
from voicegame.hearing.prints.groups import Group, Groups
from voicegame.hearing.prints.spectra import HOP, mixture
from voicegame.hearing.prints.warping import Placement, Templates
from voicegame.hearing.vocabulary import Vocabulary


class Testimony:
    def __init__(self, segment: Segment, groups: Groups, known: Sequence[str]) -> None:
        self._segment, self._groups, self.known = segment, groups, known

    @property
    def count(self) -> int:
        """Of the voices that best explain the sound."""
        return len(self._groups.likeliest)

    def candidates(self, setting: Evidence) -> list[Candidate]:
        """What it can judge unaided: whether one voice is the known one that it is most like."""
        [name], times = self._groups.best(1)[0], self._segment.times
        return [Candidate(Kind.NONE, "", *times), self.on(Candidate(Kind.NAME, name, *times), setting)]

    def on(self, candidate: Candidate, given: Evidence) -> Candidate:
        """The candidate with this witness's evidence and what is `given`, in place of its own."""
        groups, name = self._groups, candidate.phrase
        if candidate.kind is Kind.NONE:
            return candidate
        if candidate.kind is Kind.RUN:
            return replace(candidate, evidence=given | self._several())
        if name not in self.known:
            evidence = given | {"a known voice fits": clipped(-groups.score(3) - 0.6, 0, 1.2)}
            return replace(candidate, evidence={f"no print, {what}": value for what, value in evidence.items()})
        if candidate.kind is Kind.MEMBER:
            group = min((each for each in groups.scores if name in each), key=groups.fair)
            evidence = self._among_others(name, group)
        else:
            group = frozenset([name])
            evidence = self._alone(group)
        start, end = self._times(groups.placements[group][name])
        return replace(candidate, start=start, end=end, evidence=given | evidence)

    def _alone(self, group: Group) -> Evidence:
        groups = self._groups
        rival = min(
            (groups.scores[other] for other in groups.best(1) if other != group),
            default=max(groups.scores[group], -0.5),
        )
        lead = rival - groups.scores[group]
        if lead < 0:
            return {"not the nearest": 1.0, "behind": clipped(-lead, 0, 0.5)}
        return self._nearest | {
            "ahead": clipped(lead, 0, 0.4),
            "far ahead": clipped(lead - 0.4, 0, 1),
            "another voice": clipped(groups.score(1) - groups.score(2), 0, 0.4),
        }

    @cached_property
    def _nearest(self) -> Evidence:
        return agreement(self._groups, self._groups.best(1)[0])

    def _several(self) -> Evidence:
        groups = self._groups
        second, third = groups.score(1) - groups.score(2), groups.score(2) - groups.score(3)
        group = min([*groups.best(2)[:1], *groups.best(3)[:1]], key=groups.fair, default=groups.likeliest)
        return agreement(groups, group) | {
            "second voice": clipped(second, 0, 0.2),
            "plain second voice": clipped(second - 0.2, 0, 0.4),
            "third voice": clipped(third, 0, 0.2),
        }

    def _among_others(self, name: str, group: Group) -> Evidence:
        groups = self._groups
        need = min((groups.fair(each) for each in groups.scores if name not in each), default=0.0) - groups.fair(group)
        return {
            "needed": clipped(need, 0, 0.1),
            "much needed": clipped(need - 0.1, 0, 0.4),
            "spare": clipped(-need, 0, 0.08),
            "in the way": clipped(-need - 0.08, 0, 0.4),
            "near alone": clipped(groups.scores[frozenset([name])] - groups.score(1), 0, 1),
            "poor fit": clipped(groups.score(3) + 1.5, 0, 1.2),
        }

    def _times(self, placement: Placement) -> tuple[float, float]:
        start, end = (self._segment.origin + HOP * frame for frame in (placement.start, placement.end))
        return clipped(start, *self._segment.times), clipped(end, *self._segment.times)


class Voiceprints:
    """The album goes by the words that a player says, so a new call name starts a new print."""

    def __init__(self) -> None:
        self.album = Album()

    def examine(self, segment: Segment, vocabulary: Vocabulary) -> Testimony | None:
        """None unless a name is asked for, and one of those voices is known."""
        prints = {name: each for name in vocabulary.run if (each := self.album.prints.get(vocabulary.spelt(name)))}
        if not prints:
            return None
        each_alone = {name: Templates({name: each}) for name, each in prints.items()}
        return Testimony(segment, Groups(mixture(segment), Templates(prints), each_alone), list(prints))
