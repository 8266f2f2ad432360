"""A whisper made from a voice, and a room as it sounds from close by."""

import numpy as np

from voicegame.audio.samples import RATE, Samples

CLOSE = 16.0  # decibels more direct sound from a hand's length than from a metre
SOFTLY = 0.1  # a whisper or a murmur, against a voice at the table
_FRAME, _HOP = 400, 100
_ENVELOPE = 30  # cepstral coefficients, which is too few to hold the pitch of a child
_DIRECT = RATE // 400  # samples after a response's peak
_EVENNESS = 0.75  # in decibels for each decibel: without the voice, vowels are little louder than consonants


def whispered(samples: Samples, seed: int = 0) -> Samples:
    """Noise under the spectral envelope, without the low end that only a voice has, and as loud as before."""
    taper, padded = np.hanning(_FRAME), np.pad(samples, _FRAME)
    noise = np.random.default_rng(seed).standard_normal(len(padded))
    frames = np.lib.stride_tricks.sliding_window_view(padded, _FRAME)[::_HOP]
    breaths = np.lib.stride_tricks.sliding_window_view(noise, _FRAME)[::_HOP]
    spectra = np.abs(np.fft.rfft(frames * taper))
    cepstra = np.fft.irfft(np.log(spectra + spectra.max() * 1e-5 + 1e-12))
    cepstra[:, _ENVELOPE : 1 - _ENVELOPE] = 0
    hertz = np.fft.rfftfreq(_FRAME, 1 / RATE)
    envelopes = np.exp(np.fft.rfft(cepstra).real) * (hertz / np.hypot(hertz, 900)) ** 2
    loudness = np.linalg.norm(envelopes, axis=1, keepdims=True)
    envelopes *= np.maximum(loudness / loudness.max(), 0.03) ** (_EVENNESS - 1)
    whisper = np.zeros(len(padded))
    for at, frame in enumerate(np.fft.irfft(np.fft.rfft(breaths * taper) * envelopes) * taper):
        whisper[at * _HOP : at * _HOP + _FRAME] += frame
    whisper = whisper[_FRAME:-_FRAME]
    return np.asarray(whisper * samples.std() / (whisper.std() + 1e-12), np.float32)


def from_close_by(response: Samples, decibels: float) -> Samples:
    """Coming closer raises the direct sound and leaves the room's as it was."""
    closer = response.copy()
    closer[: int(np.argmax(np.abs(response) > 0.5 * np.abs(response).max())) + _DIRECT] *= 10 ** (decibels / 20)
    return closer
