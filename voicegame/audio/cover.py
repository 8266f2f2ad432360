"""The hiss under which a player whispers: as loud as it can be while what the canceller leaves stays under them."""

import math
from functools import cache

import numpy as np

from voicegame.audio.cues import noise
from voicegame.audio.echo.control import Echo, Path
from voicegame.audio.samples import STEP, VOICE_RATE, Samples

_LOUDEST = 0.07  # RMS: the mod's own voice, which is enough in the face of somebody leaning in
_FIRST, _WARY, _QUIETEST = 0.7, 0.3, 0.1  # of that
_UNDER_THE_TABLE = 10 ** (-29 / 10)  # the power that may be left, against a voice at the table
_MOST_UP, _MOST_DOWN = 1.4, 0.25  # from one use to the next
_SETTLING, _LEAST_MEASURED = round(0.6 / STEP), 8  # blocks
_PIECE, _LOOP, _FADE = VOICE_RATE, 8 * VOICE_RATE, VOICE_RATE // 20


class Cover:
    """Its level holds still during one use, since a whisper looks like echo that was missed."""

    def __init__(self, echo: Echo) -> None:
        self._echo = echo
        self._gain, self._position = _FIRST, 0
        self._left: list[float] = []

    def for_a_visit(self) -> bool:
        """Whether there can be one. A speaker that clips seems cured by a few soft lines, so it then starts low."""
        if not self._echo.removing:
            self._gain = min(self._gain, _WARY)
        return self._echo.removing and self._gain >= _QUIETEST

    def piece(self) -> Samples:
        """The next second."""
        fade = np.minimum((self._position + np.arange(_PIECE, dtype=np.float32)) / _FADE, 1)
        start, self._position = self._position % _LOOP, self._position + _PIECE
        return np.asarray(_hiss()[start : start + _PIECE] * fade * self._gain * _LOUDEST, np.float32)

    def follow(self) -> None:
        """For each block while it plays."""
        self._left.append(self._echo.left)

    def stop(self, table: float, *, answered: bool) -> None:
        """`table` is the power of a voice at the table."""
        lulls, self._left, self._position = sorted(self._left[_SETTLING:]), [], 0
        if self._echo.path is Path.SILENT and not answered:
            self._gain /= 2  # a speakerphone's own canceller may be swallowing the whisper with the echo
        elif self._echo.path is Path.CANCELLED and len(lulls) >= _LEAST_MEASURED:
            room = self._echo.meter.room
            residue = max(lulls[len(lulls) // 8] - room, 1e-12)
            change = math.sqrt(max(table * _UNDER_THE_TABLE, room) / residue)
            self._gain = min(max(self._gain * min(max(change, _MOST_DOWN), _MOST_UP), _QUIETEST), 1.0)


@cache
def _hiss() -> Samples:
    """With the spectrum of a whisper, and no dips through which to hear one."""
    hertz = np.fft.rfftfreq(_LOOP, 1 / VOICE_RATE)
    spectrum = (hertz / np.hypot(hertz, 450)) ** 2 / np.hypot(hertz, 1800) * (hertz < 7000)
    return noise(spectrum, _LOOP, np.random.default_rng(0)).astype(np.float32)
