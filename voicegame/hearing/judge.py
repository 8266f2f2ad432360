"""Whether to believe the engine. A wrong answer is much worse than none, since the mod asks again."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from voicegame.audio.segmenter import Segment
from voicegame.hearing import evidence
from voicegame.hearing.second_opinion import Opinion, SecondOpinion
from voicegame.hearing.vocabulary import Engine, Guess, Vocabulary

# Log odds against mere talk.
_HOPELESS, _UNCLEAR, _BELIEVED, _CERTAIN, _NO_NEED_TO_ASK = -6.0, -4.0, 0.2, 2.0, 3.5
_BELIEVED_UNCHECKED = 1.0  # without Whisper, against talk and against rivals alike
_AFTER_THE_FIRST = 1.9  # for a run's other names, since a scrap of noise can pass for one that is half hidden
_PASSED_OVER = -4.0  # a name that the engine left out of a run
_PLAIN = -2.0  # circumstances in which somebody has plainly spoken
# Log odds against all rivals together.
_OVER_RIVALS, _FAR_OVER_RIVALS = 0.0, 2.5
_NAME_OVER_RIVALS = 0.5  # a number has a dozen near rivals, which add up; and a wrong name spoils two votes

_LEAST_CONTRAST = 3.0  # decibels
_LONGEST_ANSWER = 1.6  # seconds


@dataclass(frozen=True)
class Verdict:
    understood: tuple[Guess, ...] = ()  # in order, timed on the listener's clock
    unclear: bool = False  # it was near an answer, and some or all of it was not understood
    certain: bool = False  # there is no need to wait and see whether a sentence follows
    like_an_answer: bool = False  # short, and plainly somebody at the table
    opinion: Opinion | None = None  # Whisper's, of a phrase that was forced


class Judge:
    def __init__(self, engine: Engine, second_opinion: Callable[[], SecondOpinion | None] = lambda: None) -> None:
        """`second_opinion` is called at each doubt, so that Whisper need not be loaded before the first."""
        self._engine, self._second_opinion = engine, second_opinion

    def weigh(self, segment: Segment, vocabulary: Vocabulary, chatter: float) -> Verdict:
        """`chatter` is the seconds of talk that have lately gone by."""
        circumstances = evidence.circumstances(segment)
        too_long = segment.end - segment.start > vocabulary.longest
        if (
            too_long
            or segment.contrast < _LEAST_CONTRAST
            or circumstances < (_PLAIN if vocabulary.forced else _HOPELESS)
        ):
            return Verdict()
        guesses = [
            replace(guess, start=segment.origin + guess.start, end=segment.origin + guess.end)
            for guess in self._engine.decode(segment.samples, segment.background, vocabulary)
        ]
        if vocabulary.forced:
            verdict = self._nearest(guesses, segment, vocabulary)
        else:
            verdict = self._likeliest(guesses, segment, vocabulary, chatter)
        plain = bool(verdict.understood) or circumstances > _PLAIN
        return replace(verdict, like_an_answer=plain and segment.spoken < _LONGEST_ANSWER)

    def written(self, segment: Segment, hint: str) -> Opinion | None:
        """Whisper's own transcript, where there is nothing to choose from."""
        whisper = self._second_opinion()
        return whisper.ask(segment.samples, hint, 8 + round(6 * segment.spoken), seconds=6) if whisper else None

    def _likeliest(self, guesses: list[Guess], segment: Segment, vocabulary: Vocabulary, chatter: float) -> Verdict:
        def in_context(guesses: list[Guess]) -> list[Guess]:
            context = [evidence.plausibility(guess, guesses, segment, vocabulary, chatter) for guess in guesses]
            odds = evidence.circumstances(segment) + np.array(context)
            weighed = (replace(each, odds=each.odds + float(more)) for each, more in zip(guesses, odds, strict=True))
            return sorted(weighed, key=lambda guess: -guess.odds)

        weighed = in_context(guesses)
        if not weighed or weighed[0].odds < _HOPELESS:
            return Verdict()
        whisper = None if _beyond(weighed, _NO_NEED_TO_ASK, _NO_NEED_TO_ASK) else self._second_opinion()
        if whisper is None:
            return _verdict(weighed, _BELIEVED_UNCHECKED, _BELIEVED_UNCHECKED, segment)
        best = weighed[0]
        words = len(best.phrase.split()) + best.hesitant if best.alone else len(weighed)
        opinion = whisper.ask(segment.samples, evidence.hint(vocabulary, weighed[:2]), 3 + 2 * words)
        if not best.alone:
            absent = set(vocabulary.run) - {guess.phrase for guess in guesses}
            guesses = guesses + [
                Guess(name, segment.start, segment.end, _PASSED_OVER, False) for name in sorted(absent)
            ]
        revised = [replace(guess, odds=evidence.with_opinion(guess, opinion, vocabulary)) for guess in guesses]
        margin = _NAME_OVER_RIVALS if vocabulary.run else _OVER_RIVALS
        return _verdict(in_context(revised), _BELIEVED, margin, segment)

    def _nearest(self, guesses: list[Guess], segment: Segment, vocabulary: Vocabulary) -> Verdict:
        if not guesses or not guesses[0].alone:
            return Verdict(tuple(guesses), unclear=not guesses)
        if opinion := self.written(segment, ""):
            best = max(
                guesses, key=lambda each: evidence.with_opinion(replace(each, hesitant=True), opinion, vocabulary)
            )
            return Verdict((best,), opinion=opinion)
        return Verdict((guesses[0],))


def _beyond(weighed: list[Guess], odds: float, over_rivals: float) -> bool:
    if not weighed[0].alone:
        return sum(guess.odds > odds for guess in weighed) == sum(guess.odds > _UNCLEAR for guess in weighed) > 1
    rivals = np.logaddexp.reduce([-math.inf, *(guess.odds for guess in weighed[1:])])
    return bool(weighed[0].odds > max(odds, rivals + over_rivals))


def _verdict(weighed: list[Guess], least: float, margin: float, segment: Segment) -> Verdict:
    if weighed[0].alone:
        believed = weighed[:1] if _beyond(weighed, least, margin) else []
        missed = [] if believed else weighed[:1]
    else:
        believed = [guess for rank, guess in enumerate(weighed) if guess.odds > (_AFTER_THE_FIRST if rank else least)]
        missed = weighed[len(believed) :]
    unclear = bool(missed) and missed[0].odds > _UNCLEAR and (bool(believed) or segment.spoken < _LONGEST_ANSWER)
    in_order = tuple(sorted(believed, key=lambda guess: guess.start))
    return Verdict(in_order, unclear, certain=_beyond(weighed, _CERTAIN, _FAR_OVER_RIVALS))
