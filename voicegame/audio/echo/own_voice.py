"""Whether a sound is the mod's own voice: the last guard, for the moment before a failed filter is noticed."""

import math

import numpy as np
from numpy.typing import NDArray

from voicegame.audio.echo.delay import LONGEST_DELAY, soft_edges
from voicegame.audio.echo.tape import Tape
from voicegame.audio.samples import BLOCK, RATE, Samples
from voicegame.audio.segmenter import Segment

_KEPT, _LONGEST = 6 * RATE, 2 * RATE
_HOP = BLOCK // 2
_LOWEST, _HIGHEST = 150, 4000  # hertz
_TAPER = np.hanning(BLOCK).astype(np.float32)
_ENVELOPE = 9  # bins, which is wider than the gap between a voice's harmonics
_BY_CHANCE = 5.3  # standard deviations, which two voices reach at some lag
_ALIKE = 0.8
_RELEARNING = 3.0  # seconds for which a filter that has let the mod through may do so again
_MUCH_THE_SAME_TUNE = 0.2


class OwnVoice:
    def __init__(self) -> None:
        self._played, self._now = Tape(_KEPT), 0  # samples
        self._leaked = -math.inf  # when its voice was last plainly heard

    def add(self, played: Samples) -> None:
        self._played.add(played)
        self._now += len(played)

    def made(self, segment: Segment) -> bool:
        """Of a long sound, only the end is compared.

        What a filter lets through as it learns anew has the mod's tune, but little of its waveform.
        So just after a leak, the tune is enough.
        """
        last = round((segment.end - segment.origin) * RATE)
        first = max(round((segment.start - segment.origin) * RATE), last - _LONGEST, 0)
        heard, ago = segment.samples[first:last], self._now - round(segment.end * RATE)
        # Up to now, since a gap in the microphone's stream can put the echo ahead of what was played.
        count = round(LONGEST_DELAY * RATE) + len(heard) + ago
        if len(heard) < BLOCK or count > _KEPT:
            return False
        if is_echo(heard, played := self._played.latest(count)):
            self._leaked = segment.end
            return True
        return segment.start < self._leaked + _RELEARNING and _same_tune(heard, played) > _MUCH_THE_SAME_TUNE


def is_echo(heard: Samples, played: Samples) -> bool:
    """Whether `heard` is some stretch of `played`, which is the longer.

    Neither sign will do alone. The tune survives a room and a clipping speaker, but a player may have the mod's pitch.
    The waveform is the mod's alone, but a trace of it lies under any player who speaks over it.
    """
    return bool(played.any()) and _same_tune(heard, played) * (_same_waveform(heard, played) - _BY_CHANCE) > _ALIKE


def _same_waveform(heard: Samples, played: Samples) -> float:
    """The peak of their whitened correlation, in standard deviations. Each lag has its own, as the mod makes pauses."""
    size, lags = 1 << len(played).bit_length(), len(played) - len(heard) + 1
    ours, theirs = _whitened(heard * soft_edges(len(heard)), size), _whitened(played, size)
    variance = np.abs(_correlation(ours**2, theirs**2)[:lags])
    return float(np.max(np.abs(_correlation(ours, theirs)[:lags]) / np.sqrt(variance + variance.mean() / 10 + 1e-30)))


def _whitened(samples: Samples, size: int) -> Samples:
    spectrum, band = np.fft.rfft(samples, size), _band(size)
    flat = np.zeros_like(spectrum)
    flat[band] = spectrum[band] / (np.abs(spectrum[band]) + 1e-12)
    return np.fft.irfft(flat).astype(np.float32)


def _correlation(one: Samples, other: Samples) -> Samples:
    return np.fft.irfft(np.fft.rfft(one).conj() * np.fft.rfft(other)).astype(np.float32)


def _same_tune(heard: Samples, played: Samples) -> float:
    """How well the harmonics follow each other, up to 1."""
    (ours, loudness), (theirs, _) = _harmonics(heard), _harmonics(played)
    pairs = (ours * loudness[:, None]) @ theirs.T / (loudness.sum() + 1e-20)
    return max((float(pairs.trace(lag)) for lag in range(len(theirs) - len(ours) + 1)), default=0.0)


def _band(size: int) -> slice:
    return slice(_LOWEST * size // RATE, _HIGHEST * size // RATE)


def _harmonics(samples: Samples) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """Each frame's fine structure, of length 1, and its amplitude."""
    band, frames = _band(BLOCK), np.lib.stride_tricks.sliding_window_view(samples, BLOCK)[::_HOP]
    spectra = np.sqrt(np.abs(np.fft.rfft(frames * _TAPER, norm="ortho")))
    sums = np.pad(spectra, ((0, 0), (_ENVELOPE // 2 + 1, _ENVELOPE // 2))).cumsum(axis=1)
    fine = (spectra - (sums[:, _ENVELOPE:] - sums[:, :-_ENVELOPE]) / _ENVELOPE)[:, band]
    return fine / (np.linalg.norm(fine, axis=1, keepdims=True) + 1e-9), np.linalg.norm(spectra[:, band] ** 2, axis=1)
