"""Samples as the features that PocketSphinx's model was trained on, with the room taken out of them first."""

import numpy as np
from numpy.typing import NDArray

from voicegame.audio.samples import RATE, Samples

Frames = NDArray[np.float32]  # one row for each hundredth of a second

FRAME = 0.01
_HOP, _WINDOW, _FFT, _BANDS, _CEPSTRA = 160, 410, 512, 25, 13

_OVERSUBTRACTION = 1.5
_LEAST_GAIN = 0.05
_RINGING = 0.4  # the share of a sound that is taken to come back from the walls,
_RINGING_AFTER = 4  # starting this many frames later,
_RINGING_DECAY = 0.8  # and fading by this much a frame
_USUAL_WEIGHT = 100  # frames
_USUAL_MEAN = np.array([-5, -1.5, 3, -6.5, 2.5, -7.5, -5, -3.5, -1.5, 1, -2, 1])


def _cosines() -> Frames:
    order = np.arange(_CEPSTRA)[:, None]
    basis = np.cos(np.pi * order * (np.arange(_BANDS) + 0.5) / _BANDS) * np.sqrt(np.where(order, 2, 1) / _BANDS)
    return np.asarray((basis * (1 + 11 * np.sin(np.pi * order / 22))).T, np.float32)


_COSINES = _cosines()
_TAPER = np.hamming(_WINDOW).astype(np.float32)
_NEIGHBOURS = np.maximum(0, 3 - np.abs(np.arange(_BANDS)[:, None] - np.arange(_BANDS))).astype(np.float32)
_NEIGHBOURS /= _NEIGHBOURS.sum(axis=0)


def _filters() -> Frames:
    mels = np.linspace(np.log1p(130 / 700), np.log1p(6800 / 700), _BANDS + 2)
    bins = np.round(700 * np.expm1(mels) * _FFT / RATE)
    low, middle, high, at = bins[:-2], bins[1:-1], bins[2:], np.arange(_FFT // 2 + 1)[:, None]
    triangles = np.minimum((at - low) / (middle - low), (high - at) / (high - middle)).clip(0)
    return np.asarray(triangles / (high - low), np.float32)


_FILTERS = _filters()
_UNSHARPEN = 1 / np.arange(3, _BANDS + 3, dtype=np.float32)


def _bands(samples: Samples) -> Frames:
    sharpened = np.pad(samples[1:] - 0.97 * samples[:-1], (0, max(0, _WINDOW + 1 - len(samples))))
    windows = np.lib.stride_tricks.sliding_window_view(sharpened, _WINDOW)[::_HOP]
    return np.asarray(np.abs(np.fft.rfft(windows * _TAPER, _FFT)) ** 2 @ _FILTERS, np.float32)


def cleaned(samples: Samples, background: Samples) -> Frames:
    """Power in each mel band, less the background and the room's ringing."""
    bands = _bands(samples)
    bands += bands.mean() * 1e-5 + 1e-20  # digital silence is like nothing that the model knows
    noise = _bands(background).mean(axis=0)
    late = np.pad((bands - noise).clip(0), ((_RINGING_AFTER, 0), (0, 0)))[: len(bands)]
    unwanted = _OVERSUBTRACTION * noise + _RINGING * _trailing_mean(late, _RINGING_DECAY)
    gain = (1 - unwanted / _trailing_mean(bands, 0.5)).clip(_LEAST_GAIN)
    return np.asarray(bands * (gain @ _NEIGHBOURS), np.float32)


def _trailing_mean(frames: Frames, decay: float) -> Frames:
    means = frames.copy()
    for at in range(1, len(frames)):
        means[at] += decay * (means[at - 1] - frames[at])
    return means


def levels(bands: Frames) -> Frames:
    """Decibels below the loudest frame."""
    power = bands @ _UNSHARPEN
    return np.asarray(10 * np.log10(power.max() / power))


def cepstra(bands: Frames) -> Frames:
    """Less their mean, which stands for the microphone and the room.

    The mean of one short word is mostly that word, so it is drawn towards the mean of speech at large.
    """
    frames = np.log(bands) @ _COSINES
    mean = frames.mean(axis=0)
    mean[1:] += (_USUAL_MEAN - mean[1:]) * _USUAL_WEIGHT / (_USUAL_WEIGHT + len(frames))
    return np.asarray(frames - mean, np.float32)


def streams(frames: Frames) -> tuple[Frames, Frames, Frames]:
    """Cepstra, their slopes and their curvatures."""
    wide = np.pad(frames, ((3, 3), (0, 0)), "edge")
    return frames, wide[5:-1] - wide[1:-5], wide[6:] - wide[2:-4] - wide[4:-2] + wide[:-6]
