"""Where an utterance begins and ends, in a room that is never silent.

The voice detector tells speech from dishes, but takes a babble of distant voices for speech too. So a block counts
only if it also stands out from the room, and from what is quiet beside the speaker's own loudest.
"""

import math
from collections import deque
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from voicegame.audio.detector import Detector
from voicegame.audio.samples import BLOCK, RATE, STEP, Samples

_VOICE, _STILL_VOICE = 0.25, 0.15  # the detector's probabilities that begin an utterance, and that keep it going
_AS_SURE = 0.75  # of its best probability so far, for a block that is not much louder than the room
_USUAL_LEVEL, _MOST_BOOST = 27.0, 30.0  # decibels: speech as the detector hears it best, and the gain to get there
_ABOVE_ROOM = 5.0
_ABOVE_ECHO = 8.0  # over what the canceller typically leaves, which is a voice too
_BELOW_PEAK = 30.0
_BELOW_PEAK_IN_BABBLE = 11.0
_BABBLE_RANGE = 11.0  # how far a babble rises above its lulls
_ROOM_BLOCKS = 110
_LEAD, _TRAIL = 7, 11  # blocks kept around the loud part, for consonants too faint to count
_ONSET = 5  # blocks by which the detector may be late
_REST = 5  # blocks of an even room after which the detector is not run
_FADING = 8  # blocks for which a room may ring with the mod's last word
_STOP = 6  # blocks of quiet that may be a consonant rather than a pause
_NEIGHBOURHOOD = 25  # blocks
_BAND = slice(200 * BLOCK // RATE, 5000 * BLOCK // RATE)
_TAPER = np.hanning(BLOCK).astype(np.float32)


def power_spectrum(block: Samples) -> Samples:
    return np.asarray(np.abs(np.fft.rfft(block * _TAPER)) ** 2)


def level_of(power: Samples) -> float:
    return 10 * math.log10(float(power[_BAND].sum()) + 1e-7)


def is_only_echo(block: Samples, residue: float) -> bool:
    return float(block.var()) < residue * 10 ** (_ABOVE_ECHO / 10)


@dataclass(frozen=True)
class Segment:
    samples: Samples
    background: Samples
    origin: float  # the time of the first sample
    start: float
    end: float
    spoken: float  # seconds, leaving out pauses
    voice: float  # the detector's best probability
    level: float  # decibels, at its loudest
    above_room: float
    contrast: float  # decibels above any other voice just before or after

    @property
    def times(self) -> tuple[float, float]:
        return self.start, self.end

    @property
    def power(self) -> float:
        return float(self.samples @ self.samples) / (max(self.end - self.start, STEP) * RATE)


@dataclass
class _Block:
    number: int
    samples: Samples
    level: float
    echo: bool  # no louder than what may be left of the mod's voice
    voice: float = 0.0
    spent: bool = False  # part of an utterance that was understood


class Segmenter:
    def __init__(self, detector: Detector) -> None:
        self._detector = detector
        self._recent: deque[_Block] = deque(maxlen=_ROOM_BLOCKS)
        self._open: list[_Block] = []
        self._before: list[_Block] = []
        self._room = self._peak = self._surest = 0.0
        self._start = self._last_loud = self._closed = self._spent_until = -1  # block numbers
        self._even = 0  # blocks since anything rose above the room
        self._fading, self._faded = 0, math.inf  # blocks for which the mod's voice may yet ring, and its level so far

    @property
    def open(self) -> bool:
        return bool(self._open)

    @property
    def silence(self) -> float:
        """Seconds since the open utterance was last heard."""
        return (self._open[-1].number - self._last_loud) * STEP

    @property
    def length(self) -> float:
        return len(self._open) * STEP

    @property
    def start(self) -> float:
        return self._start * STEP

    @property
    def voice(self) -> float:
        """The detector's probability for the latest block."""
        return self._recent[-1].voice if self._recent else 0.0

    @property
    def above_room(self) -> float:
        """Decibels, of the open utterance."""
        return self._peak - self._room

    def feed(self, number: int, samples: Samples, residue: float = 0.0) -> None:
        """`residue` is the power of the echo that is expected to be left in the block."""
        block = _Block(number, samples, level_of(power_spectrum(samples)), is_only_echo(samples, residue))
        if self._fading and self._recent and self._room + _ABOVE_ROOM < block.level < self._faded + 3:
            self._closed, self._fading = number, self._fading - 1
            self._faded = min(self._faded, block.level)
            return
        self._fading = 0
        self._recent.append(block)
        levels = sorted([each.level for each in self._recent])
        room = levels[len(levels) * 3 // 10]
        self._room = min(room, self._room + 0.1) if self._open else room  # a long speech does not become the room
        unknown_room = len(levels) < _ONSET  # a recording may begin in mid-word
        sounds = unknown_room or self._stands_out(block)
        if sounds or self._open or self._even < _REST:
            boost = min(max(_USUAL_LEVEL - levels[-1], 0), _MOST_BOOST)
            self._detect(block, 10 ** (boost / 20))
        self._even = 0 if sounds else self._even + 1
        if self._open:
            self._open.append(block)
        elif block.voice > _VOICE and self._even < _REST:
            self._begin(block)
        else:
            return
        self._follow(block)

    def _follow(self, block: _Block) -> None:
        """The speaker's peak and the detector's best probability fade, so that one shout does not mute what follows."""
        self._surest = max(self._surest - 0.004, block.voice)
        for each in self._open[-_ONSET:]:
            each.voice = max(each.voice, block.voice)
            if each.voice > _VOICE and not each.echo:
                self._peak = max(self._peak, each.level)
            if self._counts(each):
                self._last_loud = max(self._last_loud, each.number)
        self._peak -= 0.05

    def _detect(self, block: _Block, gain: float) -> None:
        """The detector rests while the room is even. It starts afresh, since a long run dulls it to whole words."""
        if self._even >= _REST and not self._open:
            self._detector.reset()
            for earlier in list(self._recent)[-4:-1]:
                self._detector.probability(earlier.samples * gain)
        block.voice = self._detector.probability(block.samples * gain)

    def _begin(self, block: _Block) -> None:
        recent = list(self._recent)
        since = max(self._closed, block.number - _ONSET - _LEAD - 4)
        self._open = [each for each in recent if each.number > since]
        self._before = recent[: -len(self._open)]
        self._peak, self._surest, self._last_loud = -math.inf, 0.0, block.number - self._even
        loud = (each for each in self._open[-_ONSET:] if self._stands_out(each))
        self._start = next(loud, block).number

    def _stands_out(self, block: _Block) -> bool:
        return block.level > self._room + _ABOVE_ROOM and not block.echo

    def _counts(self, block: _Block) -> bool:
        in_babble = min(self._peak - _BELOW_PEAK_IN_BABBLE, self._room + _BABBLE_RANGE)
        in_quiet = min(self._room + _ABOVE_ROOM, self._peak - 6)
        if block.echo or block.level <= max(in_quiet, in_babble, self._peak - _BELOW_PEAK):
            return False
        above_any_babble = block.level > self._room + _BABBLE_RANGE + 3
        return block.voice > (_STILL_VOICE if above_any_babble else _AS_SURE * self._surest)

    def skip(self, number: int) -> None:
        """A block that was lost under the mod's voice, which may still be ringing in the next."""
        self._closed, self._fading, self._faded = number, _FADING, math.inf

    def begin_at(self, time: float) -> None:
        """What came before was only the room."""
        self._start = round(time / STEP)
        self._open = [block for block in self._open if block.number >= self._start - _LEAD]

    def forget_all_but(self, seconds: float) -> None:
        """So that a television left on costs no memory."""
        del self._open[: -round(seconds / STEP)]

    def whole(self) -> Segment:
        """The open utterance so far, pauses and all."""
        last = max(0, sum(block.number <= self._last_loud for block in self._open) - 1)
        return self._segment(0, last, self._open[: last + 2 * _TRAIL], self._start)

    def latest(self, gap: float) -> Segment:
        """The open utterance so far, from its last silence of more than `gap` seconds.

        Only now is it known how loud the speaker is, and so whether what came first was just the room.
        """
        loud = [at for at, block in enumerate(self._open) if self._counts(block)] or [len(self._open) - 1]
        after_gaps = [after for before, after in pairwise(loud) if (after - before - 2) * STEP > gap]
        first, last = max([loud[0], *after_gaps]), loud[-1]
        kept = self._open[max(0, first - _LEAD) : last + 1 + _TRAIL]
        return self._segment(first, last, kept, self._open[first].number)

    def _segment(self, first: int, last: int, kept: list[_Block], start: int) -> Segment:
        earlier, later = self._before + self._open[: max(0, first - 3)], self._open[last + 5 :]
        around = [block for block in earlier if block.number >= start - _NEIGHBOURHOOD] + later
        # Another answer is no rival voice, unless it is so close that this may be its last syllable.
        voices = [block for block in around if block.voice > 0.5 and not block.echo]
        others = sorted(block.level for block in voices if not block.spent or start - self._spent_until < _STOP)
        room = [block.samples for block in earlier + later if block.level < self._room + _ABOVE_ROOM + 1][-40:]
        peak = max(block.level for block in self._open[first : last + 1])
        loud = [block.number for block in self._open[first : last + 1] if self._counts(block)]
        return Segment(
            samples=np.concatenate([block.samples for block in kept]),
            background=np.concatenate(room) if len(room) > 2 else np.zeros(BLOCK, np.float32),
            origin=kept[0].number * STEP,
            start=start * STEP,
            end=(self._open[last].number + 1) * STEP,
            spoken=STEP * (1 + sum(after - before for before, after in pairwise(loud) if after - before <= _STOP)),
            level=peak,
            above_room=peak - self._room if earlier else max(peak - self._room, _BELOW_PEAK),  # if it was never heard
            voice=max(block.voice for block in kept),
            contrast=peak - others[-4] if len(others) > 3 else math.inf,
        )

    def close(self, understood: bool = False) -> None:
        for block in self._open:
            block.spent = understood
        self._spent_until = self._last_loud
        self._closed = min(self._last_loud + 2, self._open[-1].number)
        self._open, self._even = [], _REST
