"""When a writer has finished. Transcribing starts at each pause, so the text is ready by the time the pause is over."""

import math
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, Future
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import cast

from voicegame.audio.samples import RATE
from voicegame.frontends.spoken.dictation.reader import Outcome, Reader
from voicegame.frontends.spoken.dictation.writer import Phrase, presence, writers
from voicegame.game.player import Player
from voicegame.hearing.dictation.scribe import Scribe
from voicegame.hearing.dictation.takes import LONGEST
from voicegame.language.dictation import Draft
from voicegame.language.heard import Dictated, Expect, Heard, Order, Overheard, Pending, Unclear, Yes

# Seconds of silence from the writer.
_A_BREATH, _FOR_A_CORRECTION, _FOR_MORE, _FOR_THE_REST = 0.45, 1.0, 1.7, 5.0
_BEFORE_A_READ_BACK = 1.2  # over which a writer who has more to say can still go on
_FOR_A_NEARER_VOICE = 6.0  # after what may have been table talk
_TOO_SLOW = 4.0  # after which the writer may sit down, and the next come up
_WORTH_LEAVING = 0.8  # seconds of speech, which is more than a request or an "um"
_PERHAPS = 0.25  # belief that a text is unfinished
_FAR = -1.5  # log odds of nearness; such talk is not transcribed until it is over


@dataclass
class _Open:
    """The phrases of one take, whoever said them."""

    reader: Reader
    phrases: list[Phrase] = field(default_factory=list)
    chosen: list[Phrase] = field(default_factory=list)
    job: Future[Outcome] | None = None
    cut: bool = False  # no more can be added

    def choose(self, phrases: list[Phrase]) -> None:
        self.phrases, before, self.chosen = phrases, self.chosen, writers(phrases)
        if self.chosen != before and self.job:
            self.job.cancel()
            self.job = None

    def has_room_for(self, phrase: Phrase) -> bool:
        seconds = sum(len(each.utterance.segment.samples) for each in (*self.phrases, phrase)) / RATE
        return not self.cut and seconds <= LONGEST


class Desk:
    def __init__(self, scribe: Scribe, aside: Executor, unfinished: Callable[[str, str], bool]) -> None:
        """`unfinished` is given a text and the part of speech that it defines."""
        self._scribe, self._aside = scribe, aside
        self._unfinished = lru_cache(maxsize=64)(unfinished)  # it is asked at every block
        self.draft, self.hears_whispers = Draft(), scribe.hears_whispers
        self._open: deque[_Open] = deque()
        self._held: Heard | None = None
        self._overheard = ""

    @property
    def since(self) -> float:
        """The start of the earliest sound whose meaning is still to come."""
        starts = [take.phrases[0].utterance.segment.start for take in self._open]
        return min([self._held.start if self._held else math.inf, *starts])

    def warm_up(self) -> None:
        self._scribe.larger.warm_up()

    def add(self, phrase: Phrase, players: Sequence[Player]) -> None:
        expect = cast(Expect, phrase.utterance.vocabulary.moment)
        reader = Reader(self._scribe, expect, self.draft, tuple(players), self._overheard)
        if not (self._open and self._open[-1].reader == reader and self._open[-1].has_room_for(phrase)):
            self.finish()
            self._open.append(_Open(reader))
        self._open[-1].choose([*self._open[-1].phrases, phrase])

    def finish(self) -> None:
        for take in self._open:
            take.cut = True

    def due(self, now: float, *, busy: bool, last: bool = False) -> list[Heard]:
        """`now` is how far the phrases have come, and `busy` that another is under way. `last` holds nothing back."""
        heard: list[Heard] = []
        while self._open and (outcome := self._outcome(take := self._open[0], now, busy)):
            chosen = take.chosen
            if outcome.heard is None and (rest := [each for each in take.phrases if each not in chosen]):
                take.choose(rest)  # the nearest was only a noise, and a voice may have been passed over for it
            else:
                self._open.popleft()
            if outcome.heard:
                self._overheard = outcome.heard.text if isinstance(outcome.heard, Overheard) else ""
                start, end = chosen[0].utterance.segment.start, chosen[-1].utterance.segment.end
                heard += self._in_turn(replace(outcome.heard, start=start, end=end), outcome)
        if self._held and not self._open and (last or (not busy and now > self._held.end + _FOR_A_NEARER_VOICE)):
            heard.append(self._held)
            self._held = None
        return [replace(each, decided=now) for each in heard]

    def _in_turn(self, heard: Heard, outcome: Outcome) -> list[Heard]:
        """What may have been talk is held back, and forgotten if the writer plainly speaks next."""
        if isinstance(heard, Unclear):
            return [heard]
        held, self._held = self._held, heard if outcome.doubtful else None
        forgotten = not outcome.doubtful and (outcome.a_fake or bool(self.draft.word))
        return [each for each in (None if forgotten else held, None if outcome.doubtful else heard) if each]

    def _outcome(self, take: _Open, now: float, busy: bool) -> Outcome | None:
        """None while the writer may go on, or the text is not ready."""
        silence = math.inf if take.cut else now - take.chosen[-1].utterance.segment.end
        if busy and not take.cut and take.chosen[-1] is take.phrases[-1] and silence < _FOR_THE_REST:
            return None
        far = presence(take.chosen).nearness < _FAR
        if take.job is None and silence > (_FOR_A_CORRECTION if far else _A_BREATH):
            take.job = self._aside.submit(_read, take.reader, take.chosen)
        if take.job is None or (busy and not take.cut and take.reader.expect is Expect.DICTATION):
            return None
        if not take.job.done():
            return Outcome(Pending(_text_of(take.job))) if silence > _TOO_SLOW and _may_leave(take) else None
        outcome = take.job.result()
        return outcome if silence > self._wait_after(outcome, take) else None

    def _wait_after(self, outcome: Outcome, take: _Open) -> float:
        """Whisper rounds off a broken sentence, "made of" into "made him", so its other wordings have a say."""
        if not isinstance(heard := outcome.heard, Dictated):
            return 0.0 if isinstance(heard, Yes | Order) else _FOR_A_CORRECTION
        part = take.reader.draft.part
        broken_off = sum(share for text, share in outcome.wordings.items() if self._unfinished(text, part))
        if broken_off > _PERHAPS and not heard.or_else:
            return _FOR_THE_REST
        if take.chosen[0].utterance.under_mod and heard.adds:
            return _A_BREATH
        return _BEFORE_A_READ_BACK if take.reader.draft.word else _FOR_MORE


def _read(reader: Reader, phrases: Sequence[Phrase]) -> Outcome:
    outcome = reader.outcome(phrases)
    if isinstance(outcome.heard, Dictated):
        reader.draft.foresee(outcome.heard)
    return outcome


def _may_leave(take: _Open) -> bool:
    spoken = sum(phrase.utterance.segment.spoken for phrase in take.chosen)
    surely_a_text = take.reader.expect is Expect.DICTATION and presence(take.chosen).nearness > 0
    return take.reader.draft.others_wait and surely_a_text and spoken > _WORTH_LEAVING


def _text_of(job: Future[Outcome]) -> Future[Heard | None]:
    text: Future[Heard | None] = Future()
    job.add_done_callback(lambda _: text.set_result(None if job.cancelled() or job.exception() else job.result().heard))
    return text
