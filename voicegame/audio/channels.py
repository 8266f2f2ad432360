"""Choosing among a microphone's channels. Their average would keep one's noise, or cancel two of opposite phase."""

import numpy as np

from voicegame.audio.samples import Samples

_FLOOR_RISES = 3.0  # decibels a second
_PEAK_FALLS = 40.0
_PLAINLY = 10.0  # decibels; each change costs the echo canceller what it has learnt
_DEAD = -110.0  # decibels of full scale


class BestChannel:
    """At first the quietest that is alive, and then any in which sounds stand out plainly better."""

    def __init__(self, channels: int, rate: int) -> None:
        self._rate, self._chosen = rate, 0
        self._floors, self._peaks = np.full(channels, np.inf), np.full(channels, -np.inf)
        self._has_sounded = np.zeros(channels, bool)

    def of(self, frames: Samples) -> Samples:
        """`frames` are a few hundredths of a second, with a column for each channel."""
        if frames.shape[1] > 1 and len(frames) > 1:
            self._follow(10 * np.log10(frames.var(axis=0) + 1e-12), len(frames) / self._rate)
        return np.ascontiguousarray(frames[:, self._chosen])

    def _follow(self, levels: Samples, seconds: float) -> None:
        alive, unheard = levels > _DEAD, np.isinf(self._floors[self._chosen])
        # Digital silence says nothing of a channel's noise.
        self._floors = np.where(alive, np.minimum(self._floors + _FLOOR_RISES * seconds, levels), self._floors)
        self._peaks = np.maximum(self._peaks - _PEAK_FALLS * seconds, levels)
        if unheard:
            self._chosen = int(self._floors.argmin())
        above = np.maximum(self._peaks - self._floors, 0)
        self._has_sounded |= above > _PLAINLY
        if self._has_sounded[self._chosen] and alive[self._chosen]:  # it works, so a noisier one is no rival
            above[self._floors > self._floors[self._chosen] + 2 * _PLAINLY] = 0
        if above.max() > above[self._chosen] + _PLAINLY or (not alive[self._chosen] and above.max() > _PLAINLY):
            self._chosen = int(above.argmax())
