"""Where a phrase begins and ends when it may be whispered. A voice detector loses whispers, so it has no say here.

A block counts if a few of its bands stand out from their own lulls. Any noise that this lets in, Whisper must refuse.
"""

import math
from collections import deque
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from voicegame.audio.samples import BLOCK, RATE, STEP, Samples
from voicegame.audio.segmenter import Segment, is_only_echo, level_of, power_spectrum

_EDGES = np.array([150, 500, 1000, 1800, 3000, 4800, 7600]) * BLOCK // RATE
_SMOOTHED = 3  # blocks
_LULL_BLOCKS, _ROOM_BLOCKS = 64, 250
# Decibels above the lulls: the bar in an even room and in the most restless, and a sound that is surely not the room.
_LOWEST_BAR, _HIGHEST_BAR, _PLAINLY = 5.0, 10.0, 13.0
_BELOW_PEAK = 26.0  # a room's ringing, or talk that goes on behind the speaker
_BREATH, _LEAD, _LOOK_BACK = 9, 15, 45  # blocks
_SHORTEST = 5  # blocks; a click or a chime is over by then
_LONGEST = round(27 / STEP)


@dataclass(frozen=True)
class _Block:
    number: int
    samples: Samples
    bands: Samples  # decibels
    level: float
    echo: bool
    voice: float


class Murmurs:
    def __init__(self) -> None:
        self._powers: deque[Samples] = deque(maxlen=_SMOOTHED)
        self._room: deque[Samples] = deque(maxlen=_ROOM_BLOCKS)
        self._blocks: list[_Block] = []  # since the last phrase
        self._lulls = np.zeros(len(_EDGES) - 1, np.float32)
        self._bar, self._peak, self._excess = _LOWEST_BAR, -math.inf, 0.0
        self._last_loud = 0
        self.open = False

    def feed(self, number: int, samples: Samples, residue: float, voice: float) -> Segment | None:
        """The phrase that has just ended, if any. `voice` is only passed on; `residue` is as for the segmenter."""
        power = power_spectrum(samples)
        self._powers.append(np.add.reduceat(power, _EDGES)[:-1])
        bands = 10 * np.log10(sum(self._powers) / len(self._powers) + 1e-7)
        block = _Block(number, samples, bands, level_of(power), is_only_echo(samples, residue), voice)
        self._blocks.append(block)
        self._follow_the_room(bands)
        if self._counts(block):
            self.open, self._last_loud = True, number
            self._peak, self._excess = max(self._peak, block.level), max(self._excess, self._above_lulls(block))
        if not self.open:
            del self._blocks[:-_LOOK_BACK]
        elif number - self._last_loud >= _BREATH or len(self._blocks) > _LONGEST:
            return self.close()
        return None

    def close(self) -> Segment | None:
        """Only now is it known what the room is like. A hiss that began and stayed is no phrase."""
        blocks, loud = self._blocks, [at for at, block in enumerate(self._blocks) if self._counts(block)]
        self._blocks, self._peak, self._excess, self.open = [], -math.inf, 0.0, False
        first = max([0, *(after for before, after in pairwise(loud) if after - before > _LEAD + _BREATH)])
        loud = [at for at in loud if at >= first]
        if len(loud) < _SHORTEST:
            return None
        kept, peak = blocks[max(0, loud[0] - _LEAD) :], max(blocks[at].level for at in loud)
        lulls = sorted(blocks, key=lambda block: block.level)[:_BREATH]
        return Segment(
            samples=np.concatenate([block.samples for block in kept]),
            background=np.concatenate([block.samples for block in lulls]),
            origin=kept[0].number * STEP,
            start=blocks[loud[0]].number * STEP,
            end=blocks[loud[-1]].number * STEP,
            spoken=len(loud) * STEP,
            voice=max(block.voice for block in kept),
            level=peak,
            above_room=peak - lulls[len(lulls) // 2].level,
            contrast=math.inf,
        )

    def _follow_the_room(self, bands: Samples) -> None:
        """The quieter third of the time shows how far the room rises by itself, whoever talks in the rest."""
        self._room.append(bands)
        room = np.array(self._room)
        lately = np.sort(room[-_LULL_BLOCKS:], axis=0)
        self._lulls = lately[len(lately) // 10]
        if self._excess < _PLAINLY and len(room) >= _LULL_BLOCKS:
            ordered = np.sort(room, axis=0)
            restless = float(np.median(ordered[len(room) // 3] - ordered[len(room) // 10]))
            self._bar = min(max(2 + 4 * restless, _LOWEST_BAR), _HIGHEST_BAR)

    def _above_lulls(self, block: _Block) -> float:
        return float(np.sort(block.bands - self._lulls)[-2:].mean())

    def _counts(self, block: _Block) -> bool:
        loudness = 10 * math.log10(float((10 ** (block.bands / 10)).sum()))
        return not block.echo and loudness > self._peak - _BELOW_PEAK and self._above_lulls(block) > self._bar
