"""How much of the echo is really removed, measured over the last few seconds of the mod's speech."""

import math
from collections import deque

import numpy as np

_WINDOW, _LEAST = 120, 24  # blocks
_ENOUGH, _NO_LONGER = 20.0, 17.0  # decibels removed, between which the verdict stays as it was
_LOST_IN_THE_ROOM = 2.0  # times the room's own power
_FAINT = 10 ** (-54 / 10)  # of full scale: far below any voice that could be understood
_LEAST_LEAK = 1e-4
_TINY = 1e-12


class Meter:
    """Powers are compared by their quantiles, which a player who talks over the mod hardly moves."""

    def __init__(self) -> None:
        self.removed = 0.0  # decibels, the room's own noise aside
        self.leak = 1.0  # the share of the echo's power that is left
        self.enough = False
        self._blocks: deque[tuple[float, float, float]] = deque(maxlen=_WINDOW)
        self._count = 0

    def follow(self, echo: float, heard: float, left: float) -> None:
        """The power of a block's expected echo, and of the microphone before and after cancelling."""
        self._blocks.append((echo, heard, left))
        self._count += 1
        if self._count >= _LEAST and self._count % 4 == 0:
            self._measure()

    def _measure(self) -> None:
        by_echo = np.array(sorted(self._blocks)) + _TINY
        third = len(by_echo) // 3
        room = float(np.sort(by_echo[:third, 2])[third // 2])
        echo, heard, left = by_echo[-third:].T
        typical = third * 2 // 5
        beyond_the_room = (left - room).clip(heard * _LEAST_LEAK)
        self.removed = -10 * math.log10(np.sort(beyond_the_room / heard)[typical])
        self.leak = float(np.sort(beyond_the_room / echo)[typical])
        unheard = np.sort(left)[typical] < max(_LOST_IN_THE_ROOM * room, _FAINT)
        self.enough = bool(unheard) or self.removed > (_NO_LONGER if self.enough else _ENOUGH)
