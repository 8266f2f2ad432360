"""Every clip starts at once and is as loud as the next, so that neither gives anything away."""

import numpy as np

from voicegame.audio.samples import VOICE_RATE, Samples

LOUDNESS = 0.07  # root mean square of the parts that are speech: 23 dB below full scale
PEAK = 0.5  # leaves 6 dB for "louder"
_KNEE = 0.35
_FRAME = VOICE_RATE // 100
_SILENCE = 10 ** (-42 / 20)  # of the loudest frame; lower than a final "f" or "th"
_PAUSE = 10 ** (-25 / 20)


def trimmed(samples: Samples) -> Samples:
    """Without the silence at either end, and faded over 5 ms so that the cuts do not click."""
    levels = _levels(samples)
    if not levels.any():
        return samples[:0]
    sounding = np.flatnonzero(levels > levels.max() * _SILENCE)
    kept = samples[max(sounding[0] - 1, 0) * _FRAME : (sounding[-1] + 2) * _FRAME].copy()
    fade = np.linspace(0, 1, _FRAME // 2, dtype=np.float32)
    kept[: len(fade)] *= fade
    kept[-len(fade) :] *= fade[::-1]
    return kept


def levelled(samples: Samples) -> Samples:
    """At LOUDNESS, with the few peaks that would pass PEAK rounded off."""
    levels = _levels(samples)
    if not levels.any():
        return samples
    speech = levels[levels > levels.max() * _PAUSE]
    scaled = samples * (LOUDNESS / np.sqrt(np.mean(speech**2)))
    size, room = np.abs(scaled), PEAK - _KNEE
    rounded = np.sign(scaled) * (_KNEE + room * np.tanh((size - _KNEE) / room))
    return np.asarray(np.where(size > _KNEE, rounded, scaled), np.float32)


def _levels(samples: Samples) -> Samples:
    frames = samples[: len(samples) // _FRAME * _FRAME].reshape(-1, _FRAME)
    levels: Samples = np.sqrt(np.mean(frames**2, axis=1))
    return levels
