"""The engine that is always there: PocketSphinx's models, which its wheel carries."""

import itertools
from collections.abc import Hashable, Iterable, Sequence
from functools import cache, cached_property, lru_cache
from typing import Any

import numpy as np

from voicegame.audio.detector import pcm
from voicegame.audio.samples import Samples
from voicegame.hearing.hmm.acoustics import acoustics
from voicegame.hearing.hmm.cepstra import FRAME, Frames, cepstra, cleaned, levels
from voicegame.hearing.hmm.search import NEVER, Chain, Chains, Span
from voicegame.hearing.vocabulary import Guess, Vocabulary

# Costs are in the search's units: natural logarithms of likelihood, summed over frames.
_UNASKED, _HESITATION, _DECOY, _PHONE, _NAME_IN_RUN = 4.0, 12.0, 10.0, 6.0, 9.0
_ANSWER_WORD, _COMMAND_WORD = 18.0, 8.0  # each after the first, or "I said two" would fit any drawn-out "two"
_STRANGER = 15.0  # one name among hundreds
_LETTER = 25.0
_LESS_LIKELY_WAY = 2.0  # for each pronunciation after the first
_MASKED = (13.0, 1.0)
_WORST_FIT = -30.0
_GAP_WHEN_FAINT, _GAP_WHEN_LOUD = 5.0, 16.0  # for each frame that a phrase leaves unexplained
_LOUD, _FAINT = 10.0, 30.0  # decibels below the loudest frame
_FAINT_WEIGHT = 0.55  # a faint frame is as much the room's as the speaker's
_EVERY = 2  # frames: scoring the others too gains nothing
_RUN_MUST_WIN_BY = 2.2
_TRUE_HESITATION = 2.0  # other words must not explain it much better
_SHORTEST_RUN = 80  # frames, with the silence around it
_MOST_GUESSES = 24

# Log odds for each unit of each margin, from a logistic regression on real recordings.
_ALONE, _BEHIND_BEST, _OVER_DECOYS, _WITH_TALK, _STRAY_SECOND = 2.5, 0.55, 0.29, -0.2, -4.0
_IN_RUN, _RUN_OVER_DECOYS, _RUN_NEEDS_IT = 0.5, 0.17, 0.37
_HOPELESS = -17.0


class Sound:
    """One utterance as the search takes it."""

    def __init__(self, samples: Samples, background: Samples) -> None:
        model, bands = acoustics(), cleaned(samples, background)
        self.loudness = ((_FAINT - levels(bands)) / (_FAINT - _LOUD)).clip(0, 1)
        weights = _FAINT_WEIGHT + (1 - _FAINT_WEIGHT) * self.loudness
        fits = model.fits(cepstra(bands), _EVERY).clip(_WORST_FIT) * weights[::_EVERY, None]
        self.fits = fits.repeat(_EVERY, axis=0)[: len(bands)]
        silence = self.fits[:, model.alone("SIL")].max(axis=1)
        self.gaps: Frames = np.maximum(
            silence, -np.interp(self.loudness, [0, 1], [_GAP_WHEN_FAINT, _GAP_WHEN_LOUD]) * weights
        )
        self.scale = float(np.sqrt(weights.sum()))  # chance differences between scores grow like this

    def each(self, chains: Chains, before: Chains, backwards_after: Chains) -> Frames:
        after = backwards_after.any_number(self.fits[::-1], self.gaps[::-1])[::-1]
        return chains.each(self.fits, before.any_number(self.fits, self.gaps), after)

    def stray(self, spans: Sequence[Span]) -> float:
        """Seconds of loud sound outside these spans."""
        loud = self.loudness**2
        return FRAME * float(loud.sum() - sum(loud[span.first : span.last].sum() for span in spans))


class Sphinx:
    def __init__(self) -> None:
        self._grammar = lru_cache(maxsize=16)(_Grammar)

    def decode(self, samples: Samples, background: Samples, vocabulary: Vocabulary) -> list[Guess]:
        return self._grammar(vocabulary).decode(Sound(samples, background))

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
    model = acoustics()
    return Chains(
        [Chain(phone, model.alone(phone), _PHONE) for phone in model.phones if phone.isalpha() and phone != "SIL"]
    )


class _Grammar:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._ways = [chain for phrase in vocabulary.phrases for chain in self._chains([phrase], self._cost(phrase))]
        self._phrases = Chains(self._ways)
        self._hesitations = self._chains(vocabulary.hesitations, _HESITATION)
        self._trailers = self._chains(vocabulary.trailers, _HESITATION)
        self._before, self._after = Chains(self._hesitations), _backwards(self._trailers)
        decoys = self._chains(vocabulary.decoys(), _DECOY, most=1)
        self._decoys, self._decoys_after = Chains(decoys), _backwards(decoys)
        names = self._chains(vocabulary.run, _LETTER if vocabulary.forced else _NAME_IN_RUN)
        self._run = Chains([*names, *self._hesitations], None if vocabulary.forced else _MASKED)

    def _cost(self, phrase: str) -> float:
        if self._vocabulary.forced:
            return 0.0 if phrase in self._vocabulary.answers else _STRANGER
        if phrase in self._vocabulary.answers:
            return _ANSWER_WORD * phrase.count(" ")
        return _UNASKED + _COMMAND_WORD * phrase.count(" ")

    def _chains(self, phrases: Iterable[str], cost: float, most: int = 12) -> list[Chain]:
        chains = []
        for phrase in phrases:
            ways = itertools.product(*map(self._vocabulary.sounds, phrase.split()))
            for rank, sounds in enumerate(itertools.islice(ways, 2 if " " in phrase else most)):
                chains.append(Chain(phrase, acoustics().senones(sounds), cost + _LESS_LIKELY_WAY * min(rank, 2)))
        return chains

    def decode(self, sound: Sound) -> list[Guess]:
        if self._vocabulary.forced and self._vocabulary.run:
            spans = self._run.best_run(sound.fits, sound.gaps)[1]
            return [Guess(span.text, span.first * FRAME, span.last * FRAME, _ALONE, alone=False) for span in spans]
        scores = sound.each(self._phrases, self._before, self._after)
        best = float(scores.max(initial=NEVER))
        talk = self._decoys.any_number(sound.fits, sound.gaps)
        if self._vocabulary.run and len(sound.fits) > _SHORTEST_RUN and (run := self._as_run(sound, best, talk)):
            return run
        if best < NEVER / 2 or (best - talk[-1]) / sound.scale < _HOPELESS:
            return []
        return self._alone(sound, scores, talk)

    def _alone(self, sound: Sound, scores: Frames, talk: Frames) -> list[Guess]:
        order = np.argsort(-scores)
        best, chain = float(scores[order[0]]), self._ways[order[0]]
        spans = Chains([chain, *self._hesitations, *self._trailers]).best_run(sound.fits, sound.gaps)[1]
        own = [span for span in spans if span.text == chain.text] or [Span(chain.text, 0, len(sound.fits))]
        odds, hesitant = _ALONE, bool(spans) and spans[0].text in self._vocabulary.hesitations
        if not self._vocabulary.forced:
            odds += _OVER_DECOYS * (best - talk[-1]) / sound.scale + _STRAY_SECOND * sound.stray(spans)
            with_talk = (self._among_talk(sound, [chain], talk)[chain.text] - best) / sound.scale
            odds += _WITH_TALK * max(0.0, with_talk)
            hesitant = hesitant and with_talk < _TRUE_HESITATION
        guesses: dict[Hashable, Guess] = {}
        for way in order[: 6 * _MOST_GUESSES]:
            phrase, behind = self._ways[way].text, (best - scores[way]) / sound.scale
            guess = Guess(
                phrase,
                own[0].first * FRAME,
                own[-1].last * FRAME,
                float(odds - _BEHIND_BEST * behind),
                hesitant=hesitant,
            )
            guesses.setdefault(self._vocabulary.phrases[phrase], guess)
        return list(guesses.values())[:_MOST_GUESSES]

    def _as_run(self, sound: Sound, best_alone: float, talk: Frames) -> list[Guess]:
        """Empty unless several names explain the sound better than any one phrase."""
        score, spans = self._run.best_run(sound.fits, sound.gaps)
        names = {span.text: span for span in reversed(spans) if span.text in self._vocabulary.run}
        over_alone, over_decoys = ((score + _NAME_IN_RUN - rival) / sound.scale for rival in (best_alone, talk[-1]))
        if len(names) < 2 or over_alone < _RUN_MUST_WIN_BY or over_decoys < _HOPELESS:
            return []
        among_talk = self._among_talk(sound, self._chains(names, 0), talk)
        guesses = []
        for name, span in reversed(names.items()):
            needed = (score - self._run.best_run(sound.fits, sound.gaps, without=[name])[0]) / sound.scale
            with_talk = max(0.0, among_talk[name] - score - _NAME_IN_RUN) / sound.scale
            odds = _IN_RUN + _RUN_OVER_DECOYS * over_decoys + _RUN_NEEDS_IT * min(needed, 8) + _WITH_TALK * with_talk
            guesses.append(Guess(name, span.first * FRAME, span.last * FRAME, float(odds), alone=False))
        return guesses

    def _among_talk(self, sound: Sound, chains: list[Chain], talk: Frames) -> dict[str, float]:
        """The score of each phrase as part of a sentence, as in "Dan wrote that"."""
        after = self._decoys_after.any_number(sound.fits[::-1], sound.gaps[::-1])[::-1]
        scores = Chains(chains).each(sound.fits, talk, after)
        return {chains[way].text: float(scores[way]) for way in np.argsort(scores)}


def _backwards(chains: list[Chain]) -> Chains:
    return Chains([Chain(chain.text, chain.senones[::-1], chain.cost) for chain in chains])
