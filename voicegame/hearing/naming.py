"""Which of thousands of first names was said.

Whisper knows what people are called but writes only a few guesses. PocketSphinx can try every name, but errs more.
So both propose, and both score the shortlist. scripts/tools/fit_naming.py fits the weights.
"""

import itertools
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache

import numpy as np

from voicegame.audio.samples import RATE
from voicegame.audio.segmenter import Segment
from voicegame.first_names import COMMON, FAMILIAR, RARE, FirstName, first_names
from voicegame.hearing.candidates import Evidence, clipped
from voicegame.hearing.excerpt import Excerpt, Opinion
from voicegame.hearing.hmm.acoustics import acoustics
from voicegame.hearing.hmm.cepstra import Frames
from voicegame.hearing.hmm.search import Chain, Chains, in_turn
from voicegame.hearing.phonetics.likeness import distance
from voicegame.hearing.phonetics.pronouncing import name_sounds, word_sounds
from voicegame.hearing.posteriors import score, softmax
from voicegame.hearing.sphinx import Sound, phone_loop
from voicegame.plain import folded

UNLISTED = RARE + 1
_RARITIES = {"familiar": FAMILIAR, "common": COMMON, "unlisted": UNLISTED}
_BEFORE, _AFTER = ("", "i'm", "i am", "hi i'm", "it's", "my name is"), ("", "here")
_A_WORD_AROUND = 8.0  # an insertion penalty
_LEADERS, _SHORTLIST = 120, 7  # names that PocketSphinx proposes, and that Whisper scores in full
_FOR_RARITY = 1.5  # of a sound's margin, for each step
_STEPS, _UNSEEN_TOKEN = 4, -2.0
_PROMISING = {
    "behind by sound": -0.35, "whisper's start": 0.3, "tokens unseen": -0.3, "written": 3.0, "familiar": 1.8,
    "common": 0.6, "unlisted": -2.0, "unlike what was written": -0.5,
}  # fmt: skip
_SLACK, _QUIET = 0.08, 0.2  # seconds kept after a name that is cut out of a sentence, and of the room put around it


@dataclass(frozen=True)
class Introduction:
    """The words around a name, and the ways in which Whisper wrote the name, with their shares of its belief."""

    before: str = ""
    after: str = ""
    written: dict[str, float] = field(default_factory=dict)


@dataclass
class Proposal:
    spellings: list[FirstName]  # that sound the same, the likeliest first
    evidence: Evidence

    @property
    def name(self) -> FirstName:
        return self.spellings[0]


class Naming:
    def __init__(self, segment: Segment, introduction: Introduction, excerpt: Excerpt | None) -> None:
        self._segment, self._introduction, self._excerpt = segment, introduction, excerpt
        self._sound = sound = Sound(segment)
        written = {listed(name): share for name, share in introduction.written.items()}
        self._written = {name: share for name, share in written.items() if name.sounds}
        # Whisper often runs "I'm" into the name, so the usual words around one are tried as well as its own.
        self._before = [_words(text) for text in (introduction.before, *_BEFORE)]
        self._after = [_words(text) for text in (introduction.after, *_AFTER)]
        backwards = [[Chain(each.text, each.senones[::-1]) for each in reversed(words)] for words in self._after]
        self._until = _best_of(self._before, sound.emissions, sound.gaps)
        self._since = _best_of(backwards, sound.emissions[::-1], sound.gaps[::-1])[::-1]

    def ranked(self) -> list[tuple[FirstName, float]]:
        return ranked(self.proposals(), "names by both" if self._excerpt else "names by sound")

    def proposals(self) -> list[Proposal]:
        names, chains = every_name()
        fits = self._fits(chains) - _FOR_RARITY * np.array([name.rarity for name in names])
        leaders = [names[at] for at in np.argsort(-fits)[:_LEADERS]]
        plausible = [name for name in self._written if name.rarity < UNLISTED or name.name.istitle()]
        opinion = self._excerpt and self._excerpt.opinion(_STEPS, after=self._introduction.before)
        by_sound: dict[str, set[FirstName]] = defaultdict(set)
        for name in [*plausible, *leaders]:
            by_sound[name.sounds[0]] |= {name, *_homophones().get(name.sounds[0], ())[:2]}
        proposals = [Proposal(sorted(each, key=self._spelling_order), {"bias": 1.0}) for each in by_sound.values()]
        self._hear(proposals)
        if opinion:
            for proposal in proposals:
                proposal.evidence |= self._as_whisper_began(proposal, opinion)
        proposals = sorted(proposals, key=_promise, reverse=True)[:_SHORTLIST]
        if self._excerpt:
            self._ask(self._excerpt, proposals)
        return proposals

    def only(self, sounds: Sequence[str]) -> Segment | None:
        """A name that is said in one of these ways, without the words around it, if it can be found."""
        segment, sound = self._segment, self._sound
        name = [Chain("", acoustics().senones([way])) for way in sounds]
        around = [replace(word, cost=_A_WORD_AROUND) for words in (*self._before, *self._after) for word in words]
        spans = Chains([*around, *name]).best_run(sound.emissions, sound.gaps)[1]
        own = max((span for span in spans if not span.text), key=lambda span: span.last - span.first, default=None)
        if own is None or len(spans) == 1:
            return segment if own else None
        start, end = sound.times([own])
        first = 0 if own is spans[0] else round((start - segment.origin) * RATE)
        last = None if own is spans[-1] else round((end + _SLACK - segment.origin) * RATE)
        quiet = np.resize(segment.background, round(_QUIET * RATE))
        samples, origin = np.concatenate([quiet, segment.samples[first:last], quiet]), segment.origin + first / RATE
        return replace(segment, samples=samples, origin=origin - _QUIET, start=start, end=end, spoken=end - start)

    def _spelling_order(self, name: FirstName) -> tuple[float, str]:
        return name.rarity - 1.5 * self._written.get(name, 0.0), name.name

    def _fits(self, chains: Chains) -> Frames:
        return chains.each(self._sound.emissions, self._until, self._since) / self._sound.scale

    def _hear(self, proposals: list[Proposal]) -> None:
        ways = [sorted({way for name in each.spellings for way in name.sounds}) for each in proposals]
        fits = iter(self._fits(Chains([Chain(way, acoustics().senones([way])) for each in ways for way in each])))
        best = [max(itertools.islice(fits, len(each))) for each in ways]
        any_sounds = self._sound.forward(phone_loop())[-1] / self._sound.scale
        for proposal, fit in zip(proposals, best, strict=True):
            proposal.evidence |= {
                "behind by sound": clipped(max(best) - fit, 0, 15),
                "a little behind by sound": clipped(max(best) - fit, 0, 3),
                "best over any phones": clipped(max(best) - any_sounds, -10, 10),
                "phones": float(np.log(len(proposal.name.sounds[0].split()))),
                **rarity(min(proposal.spellings, key=lambda name: name.rarity)),
            }

    def _as_whisper_began(self, proposal: Proposal, opinion: Opinion) -> Evidence:
        """This costs nothing more, but sees a name only as far as it agrees with Whisper's own choice."""
        scores = (opinion.of_first_word(name.name) for name in proposal.spellings)
        first, unseen = max(scores, key=lambda pair: pair[0] + _UNSEEN_TOKEN * pair[1])
        likeliest = max(self._written, key=lambda name: self._written[name], default=proposal.name)
        ordinary = likeliest.rarity > COMMON and opinion.is_ordinary(likeliest.name)
        return {
            "whisper's start": max(first, -14.0),
            "tokens unseen": float(unseen),
            "written": sum(self._written.get(name, 0.0) for name in proposal.spellings),
            "unlike what was written": clipped(distance(proposal.name.sounds[0], likeliest.sounds[0]), 0, 3),
            "an ordinary word was written": self._written.get(likeliest, 0.0) * ordinary,
            "is an ordinary word": float(proposal.name.rarity > COMMON and opinion.is_ordinary(proposal.name.name)),
            "introduced": float(bool(self._introduction.before)),
        }

    def _ask(self, excerpt: Excerpt, proposals: list[Proposal]) -> None:
        before, after = self._introduction.before, self._introduction.after or "."
        found = excerpt.log_probabilities([f"{before}{each.name.name}{after}" for each in proposals])
        for proposal, log in zip(proposals, found, strict=True):
            proposal.evidence["behind for whisper"] = clipped(max(found) - log, 0, 15)
            proposal.evidence["whisper's doubt"] = clipped(-max(found), 0, 12)


def _promise(proposal: Proposal) -> float:
    return sum(weight * proposal.evidence.get(name, 0.0) for name, weight in _PROMISING.items())


def rarity(name: FirstName) -> Evidence:
    return {level: float(name.rarity == number) for level, number in _RARITIES.items()}


def ranked(proposals: Sequence[Proposal], heard: str) -> list[tuple[FirstName, float]]:
    """With beliefs that leave some over for a name that was not proposed."""
    beliefs = softmax([0.0, *(score(heard, "name", each.evidence) for each in proposals)])[1:]
    return sorted(zip((each.name for each in proposals), map(float, beliefs), strict=True), key=lambda pair: -pair[1])


def listed(name: str) -> FirstName:
    return first_names().get(folded(name)) or FirstName(name, UNLISTED, name_sounds(name)[:2])


def _best_of(wordings: Sequence[Sequence[Chain]], emissions: Frames, gaps: Frames) -> Frames:
    """The first is what Whisper heard, and the others cost something."""
    costs = np.array([0, *(_A_WORD_AROUND + 2 * len(words) for words in wordings[1:])], np.float32)
    return np.asarray((in_turn(wordings, emissions, gaps) - costs).max(axis=1))


def _words(text: str) -> list[Chain]:
    sounds = [(word, word_sounds(word)) for word in text.lower().replace(",", " ").replace(".", " ").split()]
    return [Chain(word, acoustics().senones(ways[:1])) for word, ways in sounds if ways and folded(word)]


@cache
def _homophones() -> dict[str, list[FirstName]]:
    by_sound = defaultdict(list)
    for name in first_names().values():
        by_sound[name.sounds[0]].append(name)
    return dict(by_sound)


@cache
def every_name() -> tuple[list[FirstName], Chains]:
    """A chain for each sound, with the most familiar name that has it."""
    ways: dict[str, FirstName] = {}
    for name in first_names().values():
        for way in name.sounds[: 1 if name.rarity == RARE else 2]:
            ways.setdefault(way, name)
    return list(ways.values()), Chains([Chain(way, acoustics().senones([way])) for way in ways])
