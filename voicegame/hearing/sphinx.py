"""The witness that is always there, and so proposes the candidates: PocketSphinx's models, which its wheel carries."""

import itertools
import math
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from typing import Any

import numpy as np

from voicegame.audio.detector import pcm
from voicegame.audio.samples import Samples
from voicegame.audio.segmenter import Segment
from voicegame.first_names import familiar_names
from voicegame.hearing.candidates import Candidate, Evidence, Kind, clipped
from voicegame.hearing.hmm.acoustics import acoustics
from voicegame.hearing.hmm.cepstra import FRAME, Frames, cepstra, cleaned, levels
from voicegame.hearing.hmm.search import Chain, Chains, Span
from voicegame.hearing.vocabulary import Vocabulary

# Insertion penalties, in log-likelihood summed over frames. They shape the search; the judge weighs what it finds.
_UNASKED, _HESITATION, _DECOY, _PHONE, _NAME_IN_RUN, _STRANGER, _LETTER = 4.0, 12.0, 10.0, 6.0, 9.0, 15.0, 25.0
_ANSWER_WORD, _COMMAND_WORD = 18.0, 8.0  # each after the first, or "I said two" would fit any drawn-out "two"
_LESS_LIKELY_WAY = 2.0  # for each pronunciation after the first
_MASKED = (13.0, 1.0)
_EMISSION_FLOOR = -30.0
_GAP_WHEN_FAINT, _GAP_WHEN_LOUD = 5.0, 16.0  # for each frame that a phrase leaves unexplained
_LOUD, _FAINT = 10.0, 30.0  # decibels below the loudest frame
_FAINT_WEIGHT = 0.55  # a faint frame is as much the room's as the speaker's
_EVERY = 2  # frames: scoring the others too gains nothing
_SHORTEST_RUN = 80  # frames, with the silence around it
_MOST_UNASKED = 10


class Sound:
    """One utterance as the search takes it."""

    def __init__(self, segment: Segment) -> None:
        model, bands = acoustics(), cleaned(segment.samples, segment.background)
        self.segment = segment
        self.loudness = ((_FAINT - levels(bands)) / (_FAINT - _LOUD)).clip(0, 1)
        weights = _FAINT_WEIGHT + (1 - _FAINT_WEIGHT) * self.loudness
        emissions = model.emissions(cepstra(bands), _EVERY).clip(_EMISSION_FLOOR) * weights[::_EVERY, None]
        self.emissions = emissions.repeat(_EVERY, axis=0)[: len(bands)]
        silence = self.emissions[:, model.alone("SIL")].max(axis=1)
        unexplained = np.interp(self.loudness, [0, 1], [_GAP_WHEN_FAINT, _GAP_WHEN_LOUD]) * weights
        self.gaps: Frames = np.maximum(silence, -unexplained)
        self.scale = float(np.sqrt(weights.sum()))  # the spread of a difference between scores grows like this

    def forward(self, chains: Chains) -> Frames:
        return chains.any_number(self.emissions, self.gaps)

    def backward(self, reversed_chains: Chains) -> Frames:
        return reversed_chains.any_number(self.emissions[::-1], self.gaps[::-1])[::-1]

    def times(self, spans: Sequence[Span]) -> tuple[float, float]:
        origin = self.segment.origin
        return (origin + spans[0].first * FRAME, origin + spans[-1].last * FRAME) if spans else self.segment.times

    def stray(self, spans: Sequence[Span]) -> float:
        """Seconds of loud sound outside these spans."""
        loud = self.loudness**2
        return FRAME * float(loud.sum() - sum(loud[span.first : span.last].sum() for span in spans))


class Sphinx:
    def __init__(self) -> None:
        self._grammar = lru_cache(maxsize=16)(_Grammar)

    def propose(self, segment: Segment, vocabulary: Vocabulary, *, brief_runs: bool = False) -> list[Candidate]:
        """None of these, and then the likeliest phrase of every answer and of the likeliest other meanings.

        `brief_runs` are names wholly on top of each other, which only voiceprints can tell from one.
        """
        return self._grammar(vocabulary).propose(Sound(segment), 0 if brief_runs else _SHORTEST_RUN)

    def spell(self, segment: Segment, letters: Mapping[str, Sequence[str]]) -> str:
        sound = Sound(segment)
        chains = [Chain(letter, acoustics().senones([way]), _LETTER) for letter in letters for way in letters[letter]]
        return "".join(span.text for span in Chains(chains).best_run(sound.emissions, sound.gaps)[1])

    def transcribe(self, samples: Samples) -> str:
        self._dictation.start_utt()
        self._dictation.process_raw(pcm(samples), full_utt=True)
        self._dictation.end_utt()
        hypothesis = self._dictation.hyp()
        return hypothesis.hypstr if hypothesis else ""

    @cached_property
    def _dictation(self) -> Any:
        from pocketsphinx import Decoder

        return Decoder(loglevel="FATAL")


@cache
def phone_loop() -> Chains:
    phones = [phone for phone in acoustics().phones if phone.isalpha() and phone != "SIL"]
    return Chains([Chain(phone, acoustics().alone(phone), _PHONE) for phone in phones])


class _Grammar:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._ways = [chain for phrase in vocabulary.phrases for chain in self._chains([phrase], self._cost(phrase))]
        if vocabulary.strangers:
            self._ways += self._chains(map(str.lower, familiar_names()), _STRANGER)
        self._phrases = Chains(self._ways)
        self._hesitations = self._chains(vocabulary.hesitations, _HESITATION)
        self._trailers = self._chains(vocabulary.trailers, _HESITATION)
        self._before, self._after = Chains(self._hesitations), _reversed(self._trailers)
        decoys = self._chains(vocabulary.decoys(), _DECOY, most=1)
        self._decoys, self._decoys_after = Chains(decoys), _reversed(decoys)
        self._run = Chains([*self._chains(vocabulary.run, _NAME_IN_RUN), *self._hesitations], _MASKED)

    def _cost(self, phrase: str) -> float:
        if phrase in self._vocabulary.answers:
            return _ANSWER_WORD * phrase.count(" ")
        return _UNASKED + _COMMAND_WORD * phrase.count(" ")

    def _kind(self, phrase: str) -> Kind:
        if phrase in self._vocabulary.answers:
            return Kind.NAME if phrase in self._vocabulary.run else Kind.ANSWER
        return Kind.UNASKED if phrase in self._vocabulary.phrases else Kind.STRANGER

    def _chains(self, phrases: Iterable[str], cost: float, most: int = 12) -> list[Chain]:
        chains = []
        for phrase in phrases:
            ways = itertools.product(*map(self._vocabulary.sounds, phrase.split()))
            for rank, sounds in enumerate(itertools.islice(ways, 2 if " " in phrase else most)):
                chains.append(Chain(phrase, acoustics().senones(sounds), cost + _LESS_LIKELY_WAY * min(rank, 2)))
        return chains

    def propose(self, sound: Sound, shortest_run: int) -> list[Candidate]:
        """Margins are differences of score, in units of the sound's scale."""
        before, after, talk = sound.forward(self._before), sound.backward(self._after), sound.forward(self._decoys)
        scores = self._phrases.each(sound.emissions, before, after) / sound.scale
        words = self._decoys.each(sound.emissions, before, after) / sound.scale
        rivals = {
            "word": float(words.max()),
            "talk": talk[-1] / sound.scale,
            "phones": sound.forward(phone_loop())[-1] / sound.scale,
        }
        ways: dict[Hashable, int] = {}
        for way in np.argsort(-scores).tolist():
            ways.setdefault(self._vocabulary.phrases.get(self._ways[way].text, Kind.STRANGER), way)
        asked = {way for way in ways.values() if self._kind(self._ways[way].text) is not Kind.UNASKED}
        leading = [way for rank, way in enumerate(ways.values()) if way in asked or rank < _MOST_UNASKED]
        chains, best = [self._ways[way] for way in leading], float(scores.max())
        in_talk = Chains(chains).each(sound.emissions, talk, sound.backward(self._decoys_after)) / sound.scale
        leaders = {chain.text: (scores[way], among) for chain, way, among in zip(chains, leading, in_talk, strict=True)}
        spans = Chains([chains[0], *self._hesitations, *self._trailers]).best_run(sound.emissions, sound.gaps)[1]
        own = [span for span in spans if span.text == chains[0].text]
        candidates = [Candidate(Kind.NONE, self._decoys.texts[int(words.argmax())], *sound.segment.times)]
        for phrase, (score, among_talk) in leaders.items():
            evidence = _margins(score, rivals) | self._length(phrase, sound)
            evidence["behind best"] = clipped(best - score, 0, 20)
            evidence["better in talk"] = clipped(among_talk - score, 0, 12)
            evidence["part of talk"] = clipped(among_talk - rivals["talk"], -12, 5)
            evidence["stray sound"] = clipped(sound.stray(own), 0, 0.4)
            evidence["padded"] = float(len(spans) > len(own))
            candidates.append(Candidate(self._kind(phrase), phrase, *sound.times(own), evidence))
        if len(self._vocabulary.run) > 1 and len(sound.emissions) > shortest_run:
            candidates += self._as_run(sound, leaders, rivals)
        return candidates

    def _length(self, phrase: str, sound: Sound) -> Evidence:
        """A long phrase is seldom matched by accident, unless the sound is much too long or short for it."""
        phones = len(self._vocabulary.pronunciations(phrase)[0].split())
        drawl = math.log(sound.segment.spoken / (0.2 + 0.06 * phones))
        return {
            "phones": math.log(phones),
            "too long": clipped(drawl - 0.2, 0, 2),
            "too short": clipped(-drawl - 0.2, 0, 2),
            "choices": math.log(1 + len({self._vocabulary.phrases[each] for each in self._vocabulary.answers})),
            "rare": float(phrase in self._vocabulary.rare),
        }

    def _as_run(self, sound: Sound, leaders: Mapping[str, tuple[float, float]], rivals: Evidence) -> list[Candidate]:
        """`leaders` are phrases with their scores alone and among talk."""
        total, spans = self._run.best_run(sound.emissions, sound.gaps)
        found = {span.text: span for span in reversed(spans) if span.text in self._vocabulary.run}
        score, (best, best_in_talk) = (total + _NAME_IN_RUN) / sound.scale, np.max([*leaders.values()], axis=0)
        whole = {
            "over alone": clipped(score - best, -5, 10),
            "better in talk": clipped(best_in_talk - score, -5, 15),
            "several": float(len(found) > 1),
            "seconds": math.log(sound.segment.spoken),
        }
        candidates = [Candidate(Kind.RUN, "", *sound.segment.times, whole | _margins(score, rivals))]
        for name in self._vocabulary.run:
            alone, among_talk = leaders[name]
            evidence = {
                "behind best": clipped(best - alone, 0, 20),
                "part of talk": clipped(among_talk - rivals["talk"], -12, 5),
                "phones": self._length(name, sound)["phones"],
                "seconds": whole["seconds"],
            }
            if name in found:
                without = self._run.best_run(sound.emissions, sound.gaps, without=[name])[0]
                evidence |= {"found": 1.0, "needed": clipped((total - without) / sound.scale, 0, 8)}
            span = [found[name]] if name in found else []
            candidates.append(Candidate(Kind.MEMBER, name, *sound.times(span), evidence))
        return candidates


def _margins(score: float, rivals: Mapping[str, float]) -> Evidence:
    ahead = {f"over {name}": clipped(score - rival, 0, 10) for name, rival in rivals.items()}
    return ahead | {f"under {name}": clipped(rival - score, 0, 25) for name, rival in rivals.items()}


def _reversed(chains: list[Chain]) -> Chains:
    return Chains([Chain(chain.text, chain.senones[::-1], chain.cost) for chain in chains])
