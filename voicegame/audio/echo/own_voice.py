"""Whether a sound is the mod's own voice: the last guard, for the moment before a failed filter is noticed."""

import numpy as np
from numpy.typing import NDArray

from voicegame.audio.echo.delay import LONGEST_DELAY
from voicegame.audio.echo.tape import Tape
from voicegame.audio.samples import BLOCK, RATE, Samples
from voicegame.audio.segmenter import Segment

_KEPT, _LONGEST = 6 * RATE, 2 * RATE
_HOP = BLOCK // 2
_BAND = slice(150 * BLOCK // RATE, 4000 * BLOCK // RATE)
_TAPER = np.hanning(BLOCK).astype(np.float32)
_ENVELOPE = 9  # bins, which is wider than the gap between a voice's harmonics
_ALIKE = 0.4


class OwnVoice:
    def __init__(self) -> None:
        self._played, self._now = Tape(_KEPT), 0  # samples

    def add(self, played: Samples) -> None:
        self._played.add(played)
        self._now += len(played)

    def made(self, segment: Segment) -> bool:
        """Of a long sound, only the end is compared."""
        last = round((segment.end - segment.origin) * RATE)
        first = max(round((segment.start - segment.origin) * RATE), last - _LONGEST, 0)
        heard, ago = segment.samples[first:last], self._now - round(segment.end * RATE)
        count = len(heard) + round(LONGEST_DELAY * RATE)
        if len(heard) < BLOCK or count + ago > _KEPT:
            return False
        return likeness(heard, self._played.latest(count, ago)) > _ALIKE


def likeness(heard: Samples, played: Samples) -> float:
    """How well the harmonics of `heard` follow those of some stretch of `played`, which is the longer.

    Pitch survives a room, a clipping speaker and a codec. A player who says the very same word has a tune of their own.
    """
    if not played.any():
        return 0.0
    (ours, loudness), (theirs, _) = _harmonics(heard), _harmonics(played)
    pairs = (ours * loudness[:, None]) @ theirs.T / (loudness.sum() + 1e-20)
    return max((float(pairs.trace(lag)) for lag in range(len(theirs) - len(ours) + 1)), default=0.0)


def _harmonics(samples: Samples) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """Each frame's fine structure, of length 1, and its amplitude."""
    frames = np.lib.stride_tricks.sliding_window_view(samples, BLOCK)[::_HOP]
    spectra = np.sqrt(np.abs(np.fft.rfft(frames * _TAPER, norm="ortho")))
    sums = np.pad(spectra, ((0, 0), (_ENVELOPE // 2 + 1, _ENVELOPE // 2))).cumsum(axis=1)
    fine = (spectra - (sums[:, _ENVELOPE:] - sums[:, :-_ENVELOPE]) / _ENVELOPE)[:, _BAND]
    return fine / (np.linalg.norm(fine, axis=1, keepdims=True) + 1e-9), np.linalg.norm(spectra[:, _BAND] ** 2, axis=1)
