"""What `voicegame doctor` measures in the sound that it has captured."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from voicegame.audio.samples import BLOCK, RATE, Block, Samples

SILENT = -120.0  # decibels, for nothing at all
_LONGEST_ECHO = 1.5  # seconds
_DISTINCT = 12.0  # standard deviations by which an echo stands out of the correlation; chance reaches about 5
_FULL_SCALE = 0.985  # resampling rounds off the flat top of a clipped wave
_FRAME = RATE // 20


@dataclass(frozen=True)
class Echo:
    delay: float  # seconds from Block.played to the microphone
    swallowed: float  # seconds at the start of the clip that never came back


def heard(blocks: Sequence[Block]) -> Samples:
    return np.concatenate([block.samples for block in blocks])


def noise_level(samples: Samples) -> float:
    """Decibels of full scale, in a typical moment: a cough does not count."""
    return _decibels(float(np.median(_levels(samples))))


def speech_level(samples: Samples) -> float:
    """Decibels of full scale, over the parts within 15 dB of the loudest."""
    levels = _levels(samples)
    return _decibels(float(np.sqrt(np.mean(levels[levels >= levels.max() / 5.6] ** 2))))


def clipped(samples: Samples) -> float:
    """The share of samples at full scale."""
    return float(np.mean(np.abs(samples) >= _FULL_SCALE))


def echo(blocks: Sequence[Block]) -> Echo | None:
    """How what was played came back through the microphone, if it did."""
    played = np.concatenate([np.zeros(BLOCK, np.float32) if b.played is None else b.played for b in blocks])
    captured = heard(blocks)
    size = 2 * len(captured)
    cross = np.fft.rfft(captured, size) * np.fft.rfft(played, size).conj()
    # Whitened, so that the direct sound is one sharp peak whatever the room and the speaker do to it.
    likeness = np.abs(np.fft.irfft(cross / (np.abs(cross) + 1e-9), size)[: round(_LONGEST_ECHO * RATE)])
    lag = int(likeness.argmax())
    if not played.any() or likeness[lag] <= _DISTINCT * np.sqrt(np.mean(likeness**2)):
        return None
    return Echo(lag / RATE, _swallowed(played[: len(played) - lag], captured[lag:]))


def _swallowed(played: Samples, returned: Samples) -> float:
    sent, back = _levels(played), _levels(returned)
    loud = np.flatnonzero(sent > sent.max() / 5)
    if not len(loud):
        return 0.0
    gains = back[loud] / sent[loud]
    first_back = loud[np.argmax(gains >= np.percentile(gains, 75) / 4)]
    return float(first_back - loud[0]) * _FRAME / RATE


def _levels(samples: Samples) -> Samples:
    """Without any constant offset, which cheap microphones have and nobody hears."""
    frames = np.pad(samples, (0, max(_FRAME - len(samples), 0)))
    levels: Samples = frames[: len(frames) // _FRAME * _FRAME].reshape(-1, _FRAME).std(axis=1)
    return levels


def _decibels(level: float) -> float:
    return max(20 * float(np.log10(level)), SILENT) if level else SILENT
