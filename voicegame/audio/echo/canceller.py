"""Finding the echo, keeping the filter lined up with it, and subtracting it."""

import numpy as np

from voicegame.audio.echo.delay import HEARD, PLAYED, by_waveform
from voicegame.audio.echo.drift import Drift
from voicegame.audio.echo.kalman import PARTITIONS, Kalman
from voicegame.audio.echo.tape import Tape
from voicegame.audio.samples import BLOCK, RATE, Samples, rms

_LEAD = 200  # samples of the filter before the echo's peak, which may not be its start
_LOOK_EVERY = 8  # blocks
_SAME = 3  # samples by which two looks at one echo may differ
_CATCH_UP = HEARD // BLOCK  # blocks that a new filter learns from at once
_POOR = 0.03  # of what is heard, left over
_RECENT = 0.85


class Canceller:
    def __init__(self) -> None:
        self.jumps = 0  # times that the delay has changed all at once
        self._played, self._heard = Tape(2 * PLAYED), Tape(PLAYED)
        self._kalman: Kalman | None = None
        self._drift = Drift(0.0)
        self._blocks = 0
        self._last_look: int | None = None
        self._heard_power = self._left_power = 0.0

    @property
    def delay(self) -> float | None:
        """Seconds, once the echo has been found."""
        return float(self._drift.delay + _LEAD) / RATE if self._kalman else None

    @property
    def drift(self) -> float:
        """In parts per million."""
        return 1e6 * self._drift.rate / BLOCK

    def rest(self, heard: Samples, played: Samples) -> None:
        """For a block in which there can be no echo. The clocks drift all the same."""
        self._take_in(heard, played)
        self._last_look = None

    def cancel(self, heard: Samples, played: Samples, speech: bool) -> Samples:
        """Only `speech` shows where the echo is: a tone fits at every period."""
        if speech and self._blocks % _LOOK_EVERY == 0 and self._left_power >= _POOR * self._heard_power:
            self._look()
        self._take_in(heard, played)
        if self._kalman is None:
            return heard
        left = self._step(self._kalman, heard, 0)
        self._heard_power = _RECENT * self._heard_power + float(heard.var())
        self._left_power = _RECENT * self._left_power + float(left.var())
        return left

    def _take_in(self, heard: Samples, played: Samples) -> None:
        self._played.add(played)
        self._heard.add(heard)
        self._blocks += 1
        if self._kalman:
            self._drift.advance()

    def _step(self, kalman: Kalman, heard: Samples, ago: int) -> Samples:
        kalman.remember(self._delayed(ago))
        left = kalman.cancel(heard)
        self._drift.follow(kalman.echo, kalman.error, kalman.error_variance)
        return left

    def _delayed(self, blocks_ago: int) -> Samples:
        return self._played.block(min(max(self._drift.delay, 0), PLAYED) + blocks_ago * BLOCK)

    def _look(self) -> None:
        """A gap in either stream moves the echo but leaves the room as it was, so the filter is kept if it fits."""
        heard, played, kalman = self._heard.latest(HEARD), self._played.latest(PLAYED), self._kalman
        start = by_waveform(heard, played, kalman.impulse_response) if kalman else None
        lag, before = by_waveform(heard, played) if start is None else start, self._last_look
        self._last_look = lag
        if lag is None or before is None or abs(lag - before) > _SAME:
            return
        if kalman and start is not None:
            if abs(start - self._drift.delay) > _SAME + abs(self._drift.rate) * _CATCH_UP:
                self.jumps += 1
                self._drift.jump(start)
                for ago in range(PARTITIONS, -1, -1):
                    kalman.remember(self._delayed(ago))
        elif not (kalman and 0 <= lag - self._drift.delay < 2 * BLOCK):
            self.jumps += kalman is not None
            self._begin(lag)

    def _begin(self, peak: int) -> None:
        gain = (float(np.std(self._heard.latest(HEARD))) / (rms(self._played.latest(HEARD, peak)) + 1e-6)) ** 2
        self._kalman, self._drift = Kalman(gain), Drift(max(peak - _LEAD, 0))
        for ago in range(_CATCH_UP + PARTITIONS, _CATCH_UP - 1, -1):
            self._kalman.remember(self._delayed(ago))
        for ago in reversed(range(_CATCH_UP)):
            self._drift.advance()
            self._step(self._kalman, self._heard.latest(BLOCK, ago * BLOCK), ago)
