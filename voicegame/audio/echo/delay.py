"""How long after it was played a sound comes back."""

import math
from collections import deque
from functools import lru_cache

import numpy as np

from voicegame.audio.samples import AUDIBLE, BLOCK, STEP, Samples, rms

LONGEST_DELAY = 1.0  # seconds
HEARD, PLAYED = 31 * BLOCK, 64 * BLOCK  # samples that are compared

_DISTINCT = 9.0  # standard deviations by which an echo stands out of the correlation; chance reaches about 6
_LAGS = round(LONGEST_DELAY / STEP) + 1
_MEMORY = 0.997  # for each block, which is about ten seconds of playing


@lru_cache(maxsize=4)
def soft_edges(length: int) -> Samples:
    """Whitened, a sharp edge would match any other."""
    return np.minimum(1, np.hanning(length) * 10).astype(np.float32)


def by_waveform(heard: Samples, played: Samples, response: Samples | None = None) -> int | None:
    """In samples, to the loudest part of the echo, or else to the start of a known `response`. Both sounds end now."""
    cross = np.fft.rfft(np.pad(heard * soft_edges(HEARD), (PLAYED - HEARD, 0))) * np.fft.rfft(played).conj()
    if response is not None:
        cross *= np.fft.rfft(response, PLAYED).conj()
    # Whitened, so that the direct sound is one sharp peak whatever the room and the speaker do to it.
    likeness = np.abs(np.fft.irfft(cross / (np.abs(cross) + 1e-12))[: PLAYED - HEARD])
    lag = int(likeness.argmax())
    return lag if likeness[lag] > _DISTINCT * rms(likeness) else None


class ByLoudness:
    """The lag at which the microphone's loudness best follows the speaker's. It is rough, and survives any codec."""

    def __init__(self) -> None:
        self.seconds: float | None = None
        self.nothing_follows = False
        self._levels: deque[tuple[float, float]] = deque([(math.log(AUDIBLE), math.log(AUDIBLE))] * 2, maxlen=2)
        self._played = np.zeros(_LAGS)  # changes of level, latest first
        self._together, self._played_power = np.zeros(_LAGS), np.full(_LAGS, 1e-9)
        self._heard_power, self._blocks = 1e-9, 0

    def follow(self, played: Samples, heard: Samples) -> None:
        levels = math.log(rms(played) + AUDIBLE), math.log(rms(heard) + AUDIBLE / 10)
        played_change, heard_change = np.subtract(levels, self._levels[0]).clip(-2, 2)
        self._levels.append(levels)
        self._played = np.concatenate([[played_change], self._played[:-1]])
        self._together = _MEMORY * self._together + self._played * heard_change
        self._played_power = _MEMORY * self._played_power + self._played**2
        self._heard_power = _MEMORY * self._heard_power + heard_change**2
        self._blocks += 1
        likeness = self._together / np.sqrt(self._played_power.max() * self._heard_power)
        if self._blocks > 2 * _LAGS and likeness.max() > max(0.3, 4.5 / math.sqrt(self._blocks)):
            self.seconds, self.nothing_follows = (int(likeness.argmax()) + 1) * STEP, False
        elif self._blocks > 300 and likeness.max() < 0.17:
            self.seconds, self.nothing_follows = None, True
