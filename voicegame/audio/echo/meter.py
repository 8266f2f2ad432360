"""How much of the echo is really removed, measured over the last few seconds of the mod's speech."""

import math
from collections import deque

import numpy as np

_WINDOW, _LEAST, _LULLS = 120, 24, 300  # blocks
_LATELY, _ANY_ECHO_IS_BACK, _OUTLASTS_TALK = 36, 56, 200
_ENOUGH, _NO_LONGER = 20.0, 17.0  # decibels removed, between which the verdict stays as it was
_ABOVE_LULLS = 3.0  # times, in power, by which a room's own noise may rise above its lulls
_LOST_IN_THE_ROOM = 2.0  # times the room's own power
_FAINT = 10 ** (-54 / 10)  # of full scale: far below any voice that could be understood
_LEAST_LEAK = 1e-4


class Meter:
    """Powers are compared by their quantiles, which a word over the mod hardly moves.

    A sentence over it looks like echo that was missed, and nothing can make the filter look better than it is. So
    good news is believed at once. Bad news raises the leak, and ends `enough` only if it lasts.
    """

    def __init__(self) -> None:
        self._blocks: deque[tuple[float, float, float]] = deque(maxlen=_WINDOW)
        self._all_left: deque[float] = deque(maxlen=_LULLS)
        self.even = False  # the microphone stays at one level, so there is no echo at any delay
        self.start_again()

    def start_again(self) -> None:
        self.removed = 0.0  # decibels at least, since the room's own noise is in what is left
        self.leak = 1.0  # what is left, over the echo that was expected
        self.enough = False
        self._count = self._last_good = self._last_even = 0
        self._blocks.clear()

    @property
    def room(self) -> float:
        """The power of its lulls."""
        return sorted(self._all_left)[len(self._all_left) // 12] if self._all_left else 0.0

    def rest(self, heard: float) -> None:
        """The power of a block without the mod's voice."""
        self._all_left.append(heard)

    def follow(self, echo: float, heard: float, left: float) -> None:
        """The power of a block's expected echo, and of the microphone before and after cancelling."""
        self._blocks.append((echo, heard, left))
        self._all_left.append(left)
        self._count += 1
        if self._count >= _LEAST and self._count % 4 == 0:
            self._measure()

    def _measure(self) -> None:
        """Where the echo should be loudest, against where it should be faintest."""
        by_echo = np.array(sorted(self._blocks)) + 1e-12
        third, lulls = len(by_echo) // 3, self.room
        room = min(_quantile(by_echo[:third, 2], 0.5), _ABOVE_LULLS * lulls)
        echo, heard, left = by_echo[-third:].T
        beyond_the_room = (left - room).clip(heard * _LEAST_LEAK)
        self.removed, noise_aside = (-10 * math.log10(_quantile(each / heard, 0.4)) for each in (left, beyond_the_room))
        self.leak = _quantile(beyond_the_room / echo, 0.4)
        lately = np.array(list(self._blocks)[-_LATELY:]) + 1e-12
        if len(loud := lately[lately[:, 0] >= echo[0]]) >= _LATELY // 4:
            self.leak = min(self.leak, max(_quantile((loud[:, 2] - room) / loud[:, 0], 0.6), _LEAST_LEAK))
        if _quantile(by_echo[:, 2], 0.8) < max(_LOST_IN_THE_ROOM * lulls, _FAINT):
            self.even, self._last_even = True, self._count
        elif self._count - self._last_even > _OUTLASTS_TALK or self._last_even < _ANY_ECHO_IS_BACK:
            self.even = False
        unheard = _quantile(left, 0.4) < max(_LOST_IN_THE_ROOM * room, _FAINT)
        if unheard or noise_aside > (_NO_LONGER if self.enough else _ENOUGH):
            self.enough, self._last_good = True, self._count
        elif self._count - self._last_good > _OUTLASTS_TALK:
            self.enough = False


def _quantile(values: np.ndarray, share: float) -> float:
    """numpy's own takes longer than all the rest."""
    return float(np.sort(values)[int(share * len(values))])
