"""Samples, and the small interface behind which a sound card, a file and a simulated room all look alike."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float32]  # mono, full scale at 1.0

RATE = 16_000  # of everything captured
BLOCK = 512  # samples, which is 32 ms and one frame of the voice detector
VOICE_RATE = 22_050  # of everything played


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
