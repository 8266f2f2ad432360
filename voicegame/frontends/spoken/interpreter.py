"""What the closed vocabulary has not settled: transcribed, and taken by its meaning."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import cast

from voicegame.frontends.spoken.introductions import SPELT_OUT, guessing, introduction
from voicegame.game.player import Player
from voicegame.hearing.endpointer import Utterance
from voicegame.hearing.letters import names_spelt
from voicegame.hearing.naming import Introduction, Naming, every_name
from voicegame.hearing.ration import Ration
from voicegame.hearing.transcript import Transcript, transcribe
from voicegame.language import phrases
from voicegame.language.classifier import classifier
from voicegame.language.heard import MEETING, Expect, Heard, Named, Newcomer, No, Order, Unclear
from voicegame.language.intents import Reading, read
from voicegame.language.plausibility import bigrams
from voicegame.plain import folded

_LONGEST, _LONGEST_WHILE_ASLEEP, _SHORTEST = 7.0, 2.5, 0.2  # seconds
# Beliefs that the sound is somebody at the table.
_WORTH_TRANSCRIBING, _PERHAPS_AT_THE_TABLE, _AT_THE_TABLE, _APART_FROM_TALK = 0.05, 0.3, 0.5, 0.9
_GARBLED, _GARBLED_WORD, _WELL_HEARD, _CLEARLY_HEARD = -0.9, -0.65, -0.6, -0.35  # Whisper's confidence
_SURE, _SURER, _VERY_SURE, _CERTAIN = 0.5, 0.6, 0.75, 0.95  # beliefs on which to act
_FEW_WORDS = 5
_A_NAME, _A_NAME_AS_SAID = 0.5, 0.15  # beliefs in any name: on their own, and where it sounded like an introduction
_SURE_TALK, _WORDS_OF_TALK = 0.8, 3
_ONE_ANSWER = {Expect.NUMBER, Expect.FAVOURITE, Expect.YESNO, Expect.TERMS, *MEETING}


@dataclass(frozen=True)
class Interpreted:
    heard: list[Heard]
    naming: Naming | None = None  # of one newcomer
    well_heard: bool = True


def warm_up(*, names: bool) -> None:
    """Load now what the first remark, or the first introduction, would otherwise wait for."""
    classifier()
    bigrams()
    if names:
        every_name()


def worth_interpreting(utterance: Utterance, listed: Sequence[Heard]) -> bool:
    """`listed` is what the closed vocabulary made of it. A plain answer never waits for this."""
    verdict, vocabulary, (start, end) = utterance.verdict, utterance.vocabulary, utterance.segment.times
    if any(isinstance(each, Newcomer) for each in listed):
        return True
    longest = _LONGEST_WHILE_ASLEEP if vocabulary.moment is Expect.WAKE else _LONGEST
    if vocabulary.letters or utterance.mangled or verdict.addressed < _WORTH_TRANSCRIBING:
        return False
    return _SHORTEST < end - start < longest and (verdict.more_was_said or not verdict.understood)


@dataclass(frozen=True)
class Interpreter:
    ration: Ration

    def interpret(
        self, utterance: Utterance, listed: list[Heard], players: Sequence[Player], hailed: bool
    ) -> Interpreted:
        segment, expect = utterance.segment, cast(Expect, utterance.vocabulary.moment)
        stranger = next((each for each in listed if isinstance(each, Newcomer)), None)
        if stranger and expect is Expect.SPELLING:
            return Interpreted([replace(guessing(stranger, names_spelt(segment, stranger.name)), name=stranger.name)])
        transcript = self.ration.ask(partial(transcribe, segment=segment, vocabulary=utterance.vocabulary))
        if transcript is None and stranger:
            naming = Naming(segment, Introduction(), None)
            return Interpreted([guessing(stranger, naming.ranked())], naming)
        if transcript is None:
            return Interpreted(_or_a_miss(listed, utterance))
        if expect in MEETING and SPELT_OUT.fullmatch(transcript.text):
            letters = re.sub(r"\W", "", transcript.text).capitalize()
            return Interpreted(_timed([guessing(Newcomer(letters), names_spelt(segment, letters))], utterance))
        reading = read(transcript.wordings, expect, players, hailed=hailed)
        heard = _believed(reading, transcript, utterance, players)
        if expect in MEETING and (met := _met(heard, reading, transcript, utterance, players, bool(stranger))):
            return met
        if heard:
            return Interpreted(_timed(heard, utterance), well_heard=transcript.confidence > _WELL_HEARD)
        return Interpreted([] if _is_talk(reading, transcript) else _or_a_miss(listed, utterance))


def _believed(reading: Reading, transcript: Transcript, utterance: Utterance, players: Sequence[Player]) -> list[Heard]:
    expect, first = cast(Expect, utterance.vocabulary.moment), next(iter(reading.meaning), None)
    one_word = " " not in folded(transcript.text)
    if reading.hailed:
        if utterance.verdict.addressed < _APART_FROM_TALK and transcript.confidence < _WELL_HEARD:
            return []  # Whisper borrows the hail from its hint
        return reading.heard() if transcript.confidence > _GARBLED else replace(reading, belief=0.0).heard()
    if expect is Expect.WAKE:  # a television is always saying "let's go"
        return []
    phrase = phrases.look_up(transcript.text, expect, tuple(players))
    if phrase and (one_word or isinstance(phrase[0], Named)):  # the judge has weighed just this, and knows more
        return []
    if transcript.confidence < (_GARBLED_WORD if one_word else _GARBLED) and not isinstance(first, Newcomer):
        return []
    return reading.heard(_belief_needed(first, transcript, utterance))


def _belief_needed(meant: Heard | None, transcript: Transcript, utterance: Utterance) -> float:
    """More for what is easily misheard or overheard, and most for what may be a piece of a conversation."""
    addressed, words = utterance.verdict.addressed, len(folded(transcript.text).split())
    asked = utterance.vocabulary.moment in _ONE_ANSWER and not isinstance(meant, Order)
    amid_talk = addressed < (_PERHAPS_AT_THE_TABLE if asked else _APART_FROM_TALK)
    if amid_talk and (isinstance(meant, Named) or words > _FEW_WORDS):
        return _CERTAIN if transcript.confidence > _CLEARLY_HEARD else math.inf
    if words == 1 or amid_talk or (utterance.under_mod and not asked):
        return _VERY_SURE
    return _SURE if words <= _FEW_WORDS else _SURER


def _met(
    heard: list[Heard],
    reading: Reading,
    transcript: Transcript,
    utterance: Utterance,
    players: Sequence[Player],
    stranger: bool,
) -> Interpreted | None:
    """One newcomer, if that is what it was. Whisper makes odd words of some names, and names of some words."""
    named = heard[0] if len(heard) == 1 and isinstance(heard[0], Newcomer) else None
    nothing_else = all(type(each) is Unclear for each in heard) and not _is_talk(reading, transcript)
    if not (named or (nothing_else and (stranger or heard or utterance.verdict.like_an_answer))):
        return None
    said = introduction(transcript, named.name if named else "", players)
    naming = Naming(utterance.segment, said, transcript.excerpt)
    newcomer = guessing(named or Newcomer(""), naming.ranked())
    # Any short word is a little like many names, so what no witness took for a name must be much like one of them.
    introduced = stranger or bool(said.before)
    guesses = newcomer.guesses if named or introduced else newcomer.guesses[:1]
    if sum(guess.belief for guess in guesses) < (_A_NAME_AS_SAID if introduced else _A_NAME):
        denied = utterance.vocabulary.moment is Expect.NAME_CHECK and folded(transcript.text).startswith("no ")
        return Interpreted(_timed([No()], utterance) if denied else _or_a_miss([], utterance))
    return Interpreted(_timed([newcomer], utterance), naming)


def _is_talk(reading: Reading, transcript: Transcript) -> bool:
    sentence = len(folded(transcript.text).split()) >= _WORDS_OF_TALK
    return sentence and reading.talk > _SURE_TALK and transcript.confidence > _WELL_HEARD


def _or_a_miss(listed: list[Heard], utterance: Utterance) -> list[Heard]:
    """Somebody who spoke up when one answer was wanted is told at once that it was not understood."""
    answered = utterance.vocabulary.moment in _ONE_ANSWER and utterance.verdict.addressed > _AT_THE_TABLE
    return _timed([Unclear()], utterance) if answered and not (listed or utterance.under_mod) else listed


def _timed(heard: list[Heard], utterance: Utterance) -> list[Heard]:
    return [replace(each, start=utterance.segment.start, end=utterance.segment.end) for each in heard]
