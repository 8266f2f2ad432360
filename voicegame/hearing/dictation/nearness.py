"""Whether a phrase was spoken into the microphone, or across the table.

From close by, a sound stops dead when the mouth closes. From a metre away the room fills in every gap. And nobody
whispers across a table. The weights are fitted by scripts/tools/fit_nearness.py.
"""

import math

import numpy as np

from voicegame.audio.samples import RATE, Samples
from voicegame.audio.segmenter import Segment
from voicegame.hearing.candidates import Evidence, clipped
from voicegame.hearing.posteriors import score

_FRAME, _HOP = 320, 80
_EDGES = np.array([200, 700, 1500, 2700, 4400, 7000]) * _FRAME // RATE
_FALLS = (30, 60, 110)  # milliseconds
_DEEPEST = 40.0  # decibels under a band's peak, past which only a recording is silent
_MOST_TELLING = 6.0  # log odds, for a second of speech
_BREATHY, _PITCHED = 0.42, 0.62  # periodicities
_PITCH_FRAME, _PITCHES = 640, slice(RATE // 420, RATE // 70)
_HARMONICS = slice(80 * 2 * _PITCH_FRAME // RATE, 1200 * 2 * _PITCH_FRAME // RATE)


def nearness(segment: Segment) -> float:
    """As log odds. A short or faint phrase says little either way."""
    most = _MOST_TELLING * math.sqrt(segment.spoken)  # a click stops deader than any word
    return clipped(score("sound up close", "near", evidence(segment)), -most, most)


def voiced(segment: Segment) -> float:
    """From 0 for a whisper to 1 for a plain voice."""
    return clipped((_periodicity(segment.samples) - _BREATHY) / (_PITCHED - _BREATHY), 0, 1)


def evidence(segment: Segment) -> Evidence:
    levels = _levels(segment.samples)
    room = np.quantile(levels, 0.1, axis=0)
    headroom = np.quantile(levels, 0.97, axis=0) - room
    telling = headroom**2 / ((headroom**2).sum() + 1e-9)
    clear = float(headroom @ telling)
    signs = {"bias": 1.0, "voiced": voiced(segment), "headroom": clear / 10}
    for span in _FALLS:
        frames = span * RATE // 1000 // _HOP
        falls = np.sort(levels[:-frames] - levels[frames:], axis=0)
        signs[f"fall in {span} ms"] = float(falls[-max(4, round(segment.spoken * 10)) :].mean(axis=0) @ telling) / 10
    trust = {"": 1.0, ", if long": math.sqrt(min(segment.spoken / 1.5, 1))}
    trust[", if clear"] = clipped(clear - 10, 0, 20) / 20
    return {name + when: sign * weight for name, sign in signs.items() for when, weight in trust.items()}


def _levels(samples: Samples) -> Samples:
    """Decibels, by frame and band."""
    frames = np.lib.stride_tricks.sliding_window_view(samples, _FRAME)[::_HOP]
    powers = np.add.reduceat(np.abs(np.fft.rfft(frames * np.hanning(_FRAME))) ** 2, _EDGES, axis=1)[:, :-1]
    levels = 10 * np.log10(powers + 1e-10)
    return np.asarray(np.maximum(levels, levels.max(axis=0) - _DEEPEST), np.float32)


def _periodicity(samples: Samples) -> float:
    """Of the frames with most low sound, where a voice has its harmonics."""
    frames = np.lib.stride_tricks.sliding_window_view(samples, _PITCH_FRAME)[:: _PITCH_FRAME // 2]
    spectra = np.abs(np.fft.rfft(frames * np.hanning(_PITCH_FRAME), 2 * _PITCH_FRAME))
    low = np.zeros_like(spectra)
    low[:, _HARMONICS] = spectra[:, _HARMONICS] ** 1.5  # less than the power, so that one formant is no pitch
    correlations = np.fft.irfft(low)
    loud = correlations[correlations[:, 0] >= 0.3 * correlations[:, 0].max()]
    return float(np.median(loud[:, _PITCHES].max(axis=1) / (loud[:, 0] + 1e-12)))
