"""Synthetic voices for simulated players."""

import io
import random
import shutil
import subprocess
from collections.abc import Callable
from functools import lru_cache

import numpy as np
import soundfile
import soxr

from voicegame.audio.samples import RATE, Samples
from voicegame.errors import Refusal

Voice = Callable[[str], Samples]

LEVEL = 0.06  # RMS of somebody speaking at the table
_FLITE = ("slt", "rms", "awb")
_ESPEAK = ("en-us+f3", "en-us", "en-gb+m3")
_STATURES = (1.0, 1.07, 0.94, 1.12)  # resampling makes one synthetic speaker into several


def synthetic(seat: int, seed: int = 0) -> Voice:
    """A voice unlike those of the other seats."""
    rng = random.Random(f"{seed} {seat}")
    stature = _STATURES[seat // len(_FLITE) % len(_STATURES)]
    return lambda text: varied(_synthesise(seat % len(_FLITE), text), rng, stature)


def varied(samples: Samples, rng: random.Random, stature: float = 1.0) -> Samples:
    """Nobody says a thing the same way twice."""
    faster = soxr.resample(samples, RATE * stature * rng.uniform(0.96, 1.04), RATE)
    return np.asarray(faster * rng.uniform(0.8, 1.25), np.float32)


def at_the_table(samples: Samples) -> Samples:
    """Without the silence at either end, and at the level of conversation."""
    frames = np.sqrt(np.convolve(samples**2, np.ones(320) / 320, "same"))
    loud = np.flatnonzero(frames > frames.max() * 0.05)
    kept = samples[max(0, loud[0] - RATE // 12) : loud[-1] + RATE // 8]
    return np.asarray(kept * LEVEL / np.sqrt(np.mean(samples[loud] ** 2)), np.float32)


@lru_cache(maxsize=256)
def _synthesise(speaker: int, text: str) -> Samples:
    if shutil.which("flite"):
        command = ["flite", "-voice", _FLITE[speaker], "-t", f"{text}.", "-o", "/dev/stdout"]
    elif shutil.which("espeak-ng"):
        command = ["espeak-ng", "-v", _ESPEAK[speaker], "-s", "150", "--stdout", "--", text]
    else:
        raise Refusal("simulated players need flite or espeak-ng for their voices; install either")
    samples, rate = soundfile.read(io.BytesIO(subprocess.run(command, capture_output=True).stdout), dtype="float32")
    return at_the_table(soxr.resample(samples, rate, RATE))
