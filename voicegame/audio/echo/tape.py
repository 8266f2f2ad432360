"""The last few seconds of a sound, readable between samples."""

import numpy as np

from voicegame.audio.samples import BLOCK, REACH, Samples, between


class Tape:
    def __init__(self, samples: int) -> None:
        self._kept = self._end = samples
        self._samples = np.zeros(2 * samples, np.float32)  # twice over, so that it is seldom moved

    def add(self, block: Samples) -> None:
        if self._end + len(block) + REACH > len(self._samples):
            self._samples = np.pad(self.latest(self._kept), (0, self._kept))
            self._end = self._kept
        self._samples[self._end : self._end + len(block)] = block
        self._end += len(block)

    def latest(self, count: int, ago: int = 0) -> Samples:
        return self._samples[self._end - ago - count : self._end - ago]

    def block(self, ago: float) -> Samples:
        """The block that ended so many samples ago."""
        whole = round(ago)
        return np.convolve(self.latest(BLOCK + 2 * REACH, whole - REACH), between(ago - whole), "valid")
