"""Synthetic speech, as a microphone gives it and as the segmenter cuts it."""

import numpy as np

from rigs.hearing_scenes import flite, spoken_part
from voicegame.audio.samples import RATE
from voicegame.audio.segmenter import Segment


def sound(*parts, voice="rms"):
    """Words, and seconds of silence."""
    clips = [_words(part, voice) if isinstance(part, str) else np.zeros(int(part * RATE), np.float32) for part in parts]
    samples = np.concatenate(clips)
    return samples + 0.0005 * np.random.default_rng(0).standard_normal(len(samples), np.float32)


def segment_of(samples):
    """Of somebody who speaks up in a quiet room, with a quarter of a second of it on either side."""
    end = len(samples) / RATE - 0.25
    return Segment(samples, sound(1.0), 0.0, 0.25, end, end - 0.25, 1.0, level=20.0, above_room=35.0, contrast=np.inf)


def _words(text, voice):
    clip = flite(text, voice)
    audible = np.flatnonzero(np.abs(clip) > 0.01)
    return clip[audible[0] : audible[-1]] * np.float32(0.04 / clip[slice(*spoken_part(clip))].std())
