"""Blocks in, decoded utterances out, on the clock of captured samples."""

import math
from collections import deque
from dataclasses import dataclass

from voicegame.audio.detector import Detector
from voicegame.audio.echo import Echo
from voicegame.audio.samples import Block
from voicegame.audio.segmenter import STEP, Segment, Segmenter
from voicegame.hearing.judge import Judge, Verdict
from voicegame.hearing.vocabulary import Vocabulary

# Seconds of silence. What is beyond doubt is decided early; the rest must prove not to be the start of a sentence.
_EARLY, _EARLY_IN_NOISE, _LATE = 0.22, 0.34, 0.47
_NOISY = 22.0  # decibels above the room, under which the faint end of a word is lost
_LONG_DICTATION, _LONGEST_DICTATION = 22.0, 29.0  # cut at the next breath, and regardless
_SHORTEST_PAUSE_TO_CUT = 0.3
_AS_LOUD = 8.0  # decibels
_IF_UNCLEAR = 0.25  # a failed answer is hardly chatter
_CHATTER_FADES = 8.0  # seconds


@dataclass(frozen=True)
class Utterance:
    vocabulary: Vocabulary  # the one that it began under
    segment: Segment
    verdict: Verdict
    over_mod: bool


class Listener:
    def __init__(self, judge: Judge, detector: Detector, echo: Echo) -> None:
        self.judge = judge
        self._segmenter, self._echo = Segmenter(detector), echo
        self._blocks = 0
        self._vocabularies: deque[tuple[float, Vocabulary | None]] = deque([(-math.inf, None)], maxlen=32)
        self._mod_heard = -math.inf  # when its voice was last in the room
        self._verdict: tuple[float, Verdict] | None = None  # on the open utterance, and where that ended then
        self._talk: deque[tuple[float, float, float]] = deque(maxlen=16)  # the end, level and length of each

    @property
    def now(self) -> float:
        return self._blocks * STEP

    @property
    def busy(self) -> bool:
        return self._segmenter.open and self._vocabulary(self._segmenter.start) is not None

    @property
    def deaf(self) -> bool:
        return self._echo.sounding

    def attend(self, vocabulary: Vocabulary | None) -> None:
        """For every utterance that begins from now on."""
        self._vocabularies.append((self.now, vocabulary))

    def feed(self, block: Block) -> list[Utterance]:
        was_deaf = self.deaf
        samples = self._echo.clean(block)
        cut_off = self.deaf and not was_deaf
        left_over = was_deaf and not self.deaf and self._segmenter.open and self._segmenter.silence > 2 * STEP
        utterances = self.finish() if cut_off or left_over or samples is None else []
        self._blocks += 1
        if self.deaf:
            self._mod_heard = self.now
        if samples is None:
            self._segmenter.skip(self._blocks - 1)
            return utterances
        self._segmenter.feed(self._blocks - 1, samples)
        return utterances + self._decide_if_due() if self._segmenter.open else utterances

    def finish(self) -> list[Utterance]:
        return self._decide(due=True, now_or_never=True) if self._segmenter.open else []

    def _vocabulary(self, time: float) -> Vocabulary | None:
        return next((each for since, each in reversed(self._vocabularies) if since <= time + STEP / 2), None)

    def _decide_if_due(self) -> list[Utterance]:
        segmenter = self._segmenter
        vocabulary, silence = self._vocabulary(segmenter.start), segmenter.silence
        if vocabulary and vocabulary.pause:
            breath = segmenter.length > _LONG_DICTATION and silence > _SHORTEST_PAUSE_TO_CUT
            over = silence > vocabulary.pause or breath or segmenter.length > _LONGEST_DICTATION
            return self.finish() if over else []
        segmenter.forget_all_but(_LONGEST_DICTATION / 3)
        if silence > _LATE:
            return self._decide(due=True)
        early = _EARLY if segmenter.above_room > _NOISY else _EARLY_IN_NOISE
        return self._decide(due=False) if early < silence <= early + STEP else []

    def _decide(self, *, due: bool, now_or_never: bool = False) -> list[Utterance]:
        """Before it is `due`, only a certain verdict ends the utterance."""
        vocabulary = self._vocabulary(self._segmenter.start)
        if vocabulary and vocabulary.pause:
            segment = self._segmenter.whole()
        else:
            segment = self._segmenter.latest(_LATE)
            vocabulary = self._vocabulary(segment.start)
            if vocabulary and vocabulary.pause and not now_or_never:  # dictation has begun out of a babble
                self._segmenter.begin_at(segment.start)
                return []
        if vocabulary is None:
            if due:
                self._close(understood=False)
            return []
        if self._verdict is None or abs(self._verdict[0] - segment.end) > 2 * STEP:
            self._verdict = segment.end, self.judge.weigh(segment, vocabulary, self._chatter(segment))
        verdict = self._verdict[1]
        if not due and not verdict.certain:
            return []
        self._close(understood=bool(verdict.understood))
        over_mod = segment.start < self._mod_heard
        if not verdict.understood and not over_mod:
            self._talk.append((segment.end, segment.level, segment.spoken * (_IF_UNCLEAR if verdict.unclear else 1)))
        return [Utterance(vocabulary, segment, verdict, over_mod)]

    def _close(self, understood: bool) -> None:
        self._segmenter.close(understood)
        self._verdict = None

    def _chatter(self, segment: Segment) -> float:
        """Seconds of recent talk that was about as loud as this. Where there is some, more is likely."""
        near = [(end, spoken) for end, level, spoken in self._talk if level > segment.level - _AS_LOUD]
        return sum(min(spoken, 2.0) * math.exp((end - segment.start) / _CHATTER_FADES) for end, spoken in near)
