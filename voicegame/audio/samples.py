"""Samples, and the small interface behind which a sound card, a file and a simulated room all look alike."""

import math
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float32]  # mono, full scale at 1.0

RATE = 16_000  # of everything captured
BLOCK = 512  # samples, which is 32 ms and one frame of the voice detector
STEP = BLOCK / RATE  # seconds
VOICE_RATE = 22_050  # of everything played
AUDIBLE = 1e-3  # as an RMS
REACH = 24  # samples on either side, from which one in between is made


def rms(samples: Samples) -> float:
    return math.sqrt(float(samples @ samples) / len(samples))


def between(fraction: float) -> Samples:
    """The kernel that delays a sound by a fraction of a sample, when convolved with it."""
    offsets = np.arange(-REACH, REACH + 1) - fraction
    return np.asarray(np.sinc(offsets) * np.cos(offsets * np.pi / (2 * REACH + 2)) ** 2, np.float32)


@dataclass(frozen=True)
class Block:
    """One block from the microphone, stamped at capture, so that decoding it late changes nothing."""

    samples: Samples
    played: Samples | None = None  # what went to the speaker meanwhile, at RATE; None while it was idle
    speaking: bool = False  # whether that was the mod's voice, which must not be heard as a player's
    finished: int = 0  # the ticket of the last clip that had ended or been hushed by now


class DeviceLost(Exception):
    """The microphone or the speaker has gone."""


class Sound(Protocol):
    def capture(self) -> Block:
        """The next block, in order, waiting for it if need be. Raises DeviceLost."""

    def play(self, samples: Samples, *, speech: bool = True) -> int:
        """Queue a clip at VOICE_RATE, straight after any other, and return its ticket. Tickets count up from 1."""

    def hush(self) -> None:
        """Drop whatever is playing or queued."""
