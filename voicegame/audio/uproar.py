"""Whether the table is making a noise. It goes by loudness, since a voice detector misses much of a laugh."""

import math
from collections import deque

from voicegame.audio.samples import STEP, Samples
from voicegame.audio.segmenter import is_only_echo, level_of, power_spectrum

_MEMORY, _RELEARN = round(20 / STEP), 8  # blocks of the room's own sound that are kept, and between estimates
_SMOOTHING = 6  # blocks; a laugh fills them and the clink of a plate does not
_LEAST_MARGIN, _MOST_MARGIN, _SPREADS = 2.5, 6.0, 1.5  # decibels over the room, the more the more it varies
_BELOW_A_VOICE = 9.0  # decibels; music and the television are turned down further than that
_PLAINLY = 10.0  # further over the room, at which even a soft chuckle is no part of it
_BELOW_PEAK, _PEAK_FADES = 18.0, 2.0 * STEP  # a laugh is over while its last chuckles are still audible
_BETWEEN_BREATHS = 0.4  # seconds
_PART_OF_THE_ROOM = 12.0  # whatever goes on for longer


class Uproar:
    def __init__(self) -> None:
        self._latest: deque[tuple[float, float]] = deque(maxlen=_SMOOTHING)  # levels, and powers
        self._room: deque[float] = deque(maxlen=_MEMORY)
        self._threshold, self._peak = math.inf, -math.inf
        self._quiet_for, self._lasted = math.inf, 0.0
        self._learnt = 0
        self.voice_power = 0.0  # of somebody at the table

    @property
    def going_on(self) -> bool:
        return self._quiet_for < _BETWEEN_BREATHS

    @property
    def perhaps_beginning(self) -> bool:
        """It takes a fifth of a second to be sure, which is worth waiting."""
        return bool(self._latest) and self._is_loud(*self._latest[-1])

    def feed(self, samples: Samples | None, residue: float, *, over_mod: bool) -> None:
        """`residue` is the power of the echo that is expected to be left. None is a block that the mod drowned."""
        self._quiet_for, self._peak = self._quiet_for + STEP, self._peak - _PEAK_FADES
        self._lasted = self._lasted + STEP if self.going_on else 0.0
        if samples is None or (over_mod and is_only_echo(samples, residue)):
            self._latest.clear()
            return
        self._latest.append((level_of(power_spectrum(samples)), float(samples.var())))
        if len(self._latest) < _SMOOTHING:
            return
        level, power = sorted(self._latest)[_SMOOTHING // 2]
        if self._is_loud(level, power):
            self._quiet_for, self._peak = 0.0, max(self._peak, level)
        if not (over_mod or 0 < self._lasted < _PART_OF_THE_ROOM):
            self._learn(level)

    def _is_loud(self, level: float, power: float) -> bool:
        a_player = level > self._threshold + _PLAINLY or power > self.voice_power / 10 ** (_BELOW_A_VOICE / 10)
        return a_player and level > max(self._threshold, self._peak - _BELOW_PEAK)

    def _learn(self, level: float) -> None:
        self._room.append(level)
        self._learnt += 1
        if self._learnt % _RELEARN == 0:
            levels = sorted(self._room)
            lull, usual = levels[len(levels) // 10], levels[len(levels) // 2]
            self._threshold = usual + min(max(_SPREADS * (usual - lull), _LEAST_MARGIN), _MOST_MARGIN)
