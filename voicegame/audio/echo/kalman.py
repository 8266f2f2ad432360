"""The way from speaker to microphone, as a linear filter: a partitioned frequency-domain Kalman filter.

Nothing is suppressed, so a player's voice passes through unharmed. Whatever the filter cannot predict counts as
observation noise, which slows the learning while somebody talks; so no double-talk detector is needed.
"""

import numpy as np
from numpy.typing import NDArray

from voicegame.audio.samples import BLOCK, Samples

Spectrum = NDArray[np.complex64]
Powers = NDArray[np.float32]

PARTITIONS = 12  # of one block each, by when a living room has fallen silent
_BINS = BLOCK + 1
_RINGING = 0.35  # of a room's response, what is expected to be left a block later
_WANDER = 2e-5  # the share of the response's power that is taken to change in a block
_RECENT = 0.93  # for each block, which is about half a second
_PLAINLY = 4.5  # standard errors by which a change in the room must stand out
# Theory has 1/2, 1/4 and 1. But neighbouring blocks of speech are alike, and teach less than it assumes.
_UNSEEN, _LEARNT, _REOPEN = 0.75, 0.125, 3.0
_TINY = 1e-10


class Kalman:
    def __init__(self, gain: float) -> None:
        """`gain` is roughly the power of the echo over that of what is played."""
        self._response = np.zeros((PARTITIONS, _BINS), np.complex64)
        self._variance: Powers = np.tile(gain * _RINGING ** np.arange(PARTITIONS, dtype=np.float32)[:, None], _BINS)
        self._played = np.zeros((PARTITIONS, _BINS), np.complex64)  # latest first
        self._played_power = np.zeros((PARTITIONS, _BINS), np.float32)
        self._last = np.zeros(BLOCK, np.float32)
        self._noise = np.zeros(_BINS, np.float32)
        self._misfit = _Misfit()
        self.echo = self.error = np.zeros(_BINS, np.complex64)  # of the last block
        self.error_variance: Powers = np.ones(_BINS, np.float32)

    @property
    def impulse_response(self) -> Samples:
        return _wave(self._response)[:, :BLOCK].ravel()

    def remember(self, played: Samples) -> None:
        self._played[1:], self._played_power[1:] = self._played[:-1], self._played_power[:-1]
        self._played[0] = _spectrum(np.concatenate([self._last, played]))
        self._played_power[0], self._last = power(self._played[0]), played

    def cancel(self, heard: Samples) -> Samples:
        """What is left of a block without the echo of what has been remembered."""
        echo = _wave((self._response * self._played).sum(axis=0))[BLOCK:]
        both = np.zeros((2, 2 * BLOCK), np.float32)
        both[:, BLOCK:] = echo, heard - echo
        self.echo, self.error = _spectrum(both)
        self._learn()
        return both[1, BLOCK:]

    def _learn(self) -> None:
        self._noise += 0.5 * (power(self.error) - self._noise)
        self.error_variance = (self._variance * self._played_power).sum(axis=0) * _UNSEEN + self._noise + _TINY
        step = self._variance * (1 / self.error_variance)
        change = _wave(step * self.error * self._played.conj())
        change[:, BLOCK:] = 0  # or the partitions would wrap around into each other
        self._response += _spectrum(change)
        self._variance *= 1 - _LEARNT * step * self._played_power
        strength = power(self._response)
        self._variance += _WANDER * strength
        if misfit := self._misfit.follow(self.echo, self.error):
            np.maximum(self._variance, _REOPEN * misfit * strength, out=self._variance)


class _Misfit:
    """The share of the echo by which the filter is wrong, as when somebody moves or the volume is turned.

    To the filter that looks like talk. But unlike talk, such an error keeps in step with the predicted echo.
    """

    def __init__(self) -> None:
        self._together = np.zeros(_BINS, np.complex64)
        self._by_chance: Powers = np.zeros(_BINS, np.float32)
        self._echo: Powers = np.zeros(_BINS, np.float32)

    def follow(self, echo: Spectrum, error: Spectrum) -> float:
        product = error * echo.conj()
        self._together += product - (1 - _RECENT) * self._together
        self._by_chance += power(product) - (1 - _RECENT**2) * self._by_chance
        self._echo += power(echo) + _TINY - (1 - _RECENT) * self._echo
        chance = self._by_chance / self._echo
        excess = float((power(self._together) / self._echo - chance).sum())
        plain = excess > _PLAINLY * float(np.linalg.norm(chance))
        return min(excess / float(self._echo.sum()), 1.0) if plain else 0.0


def power(spectrum: Spectrum) -> Powers:
    return np.asarray(np.square(np.abs(spectrum)))


def _spectrum(waves: Samples) -> Spectrum:
    """With any other norm numpy works in double precision, at half the speed."""
    return np.asarray(np.fft.rfft(waves, norm="ortho"), np.complex64)


def _wave(spectra: Spectrum) -> Samples:
    return np.asarray(np.fft.irfft(spectra, norm="ortho"), np.float32)
