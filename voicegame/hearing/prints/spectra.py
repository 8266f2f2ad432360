"""An utterance as loudness in mel bands, which are narrow enough at the bottom to show a voice's pitch."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from voicegame.audio.samples import RATE, Samples
from voicegame.audio.segmenter import Segment

Spectra = NDArray[np.float32]  # a row for each frame

HOP = 0.02  # seconds
_WINDOW, BANDS = 640, 60
_LOWEST, _KNEE, _HIGHEST = 100, 300, 7000  # hertz
_ROOT = 0.25  # of power; a logarithm would make too much of what is faint, and so mostly the room's
_ABOVE_NOISE, _DEEPEST = 1.5, 10**-4.5
_EDGE = 10**-2.5  # of the loudest frame's power, where a name begins and ends
_FAINT_END = 0.2  # seconds by which that may lie outside the segment's own times
_TAPER = np.hanning(_WINDOW).astype(np.float32)


def _filters() -> Spectra:
    edges = _KNEE * np.expm1(np.linspace(np.log1p(_LOWEST / _KNEE), np.log1p(_HIGHEST / _KNEE), BANDS + 2))
    low, middle, high, hertz = edges[:-2], edges[1:-1], edges[2:], np.fft.rfftfreq(_WINDOW, 1 / RATE)[:, None]
    triangles = np.minimum((hertz - low) / (middle - low), (high - hertz) / (high - middle)).clip(0)
    return np.asarray(triangles * np.abs(1 - 0.5 * np.exp(-2j * np.pi * hertz / RATE)) ** 2, np.float32)


_FILTERS = _filters()


@dataclass(frozen=True)
class Mixture:
    """What is to be explained, and the floor of noise that needs no explaining."""

    spectra: Spectra
    floor: Spectra


def mixture(segment: Segment) -> Mixture:
    powers, noise = _powers(segment)
    return _above(_loudness(powers), _ABOVE_NOISE * noise)


def alone(take: Spectra) -> Mixture:
    """A take in silence, with room for a slower one on either side."""
    return _above(np.pad(take, ((5, 5), (0, 0))), np.zeros(BANDS, np.float32))


def take_of(segment: Segment) -> Spectra:
    """One voice, without the room's noise."""
    powers, noise = _powers(segment)
    span = segment.start - _FAINT_END, segment.end + _FAINT_END
    first, last = (max(round((time - segment.origin) / HOP), 0) for time in span)
    voice = (powers - noise).clip(1e-8)[min(first, len(powers) - 1) : last + 1]
    loud = np.flatnonzero(voice.sum(axis=1) >= _EDGE * voice.sum(axis=1).max())
    return _loudness(voice[loud[0] : loud[-1] + 1])


def gain(decibels: float) -> float:
    return float(10 ** (decibels * _ROOT / 10))


def _above(spectra: Spectra, noise: Spectra) -> Mixture:
    floor = _loudness(noise + _DEEPEST)
    return Mixture(np.maximum(spectra, floor), np.broadcast_to(floor, spectra.shape))


def _loudness(powers: Spectra) -> Spectra:
    return np.asarray(powers**_ROOT, np.float32)


def _powers(segment: Segment) -> tuple[Spectra, Spectra]:
    """Of each frame and of the noise, where the voice at its loudest averages 1."""
    powers, noise = _bands(segment.samples), _bands(segment.background).mean(axis=0)
    peak = max(float(np.sort((powers - noise).mean(axis=1))[-4:].mean()), float(powers.mean()) / 10, 1e-20)
    return powers / peak, noise / peak


def _bands(samples: Samples) -> Spectra:
    padded = np.pad(samples - samples.mean(), (0, max(0, _WINDOW - len(samples))))
    windows = np.lib.stride_tricks.sliding_window_view(padded, _WINDOW)[:: round(HOP * RATE)]
    return np.asarray(np.abs(np.fft.rfft(windows * _TAPER, norm="ortho")) ** 2 @ _FILTERS, np.float32)
