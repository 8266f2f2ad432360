"""Speech into the microphone and from across the table, at levels that follow from one whisper and one room."""

import numpy as np

from rigs.hearing_scenes import LEVEL, reverberant
from voicegame.audio.murmurs import Murmurs
from voicegame.audio.samples import RATE, Samples
from voicegame.audio.sound_files import blocks_of
from voicegame.simulation.talkers import at_the_table
from voicegame.simulation.whispers import CLOSE, from_close_by

HISS = 0.001


def placed(clip: Samples, room: Samples, decibels: float = 0.0, closer: float = 0.0) -> Samples:
    """`decibels` is the effort, against a voice at the table. `closer` is for somebody who has leant in."""
    dry = at_the_table(clip)
    far = reverberant(dry, room)
    gain = LEVEL * 10 ** (decibels / 20) * np.sqrt(len(dry)) / np.linalg.norm(far)
    return np.asarray((reverberant(dry, from_close_by(room, closer)) if closer else far) * gain, np.float32)


def up_close(clip: Samples, room: Samples, decibels: float) -> Samples:
    return placed(clip, room, decibels, CLOSE)


def over_hiss(*parts: Samples | float, hiss: float = HISS, seed: int = 0) -> Samples:
    """Clips, and seconds of silence."""
    clips = [part if isinstance(part, np.ndarray) else np.zeros(round(part * RATE), np.float32) for part in parts]
    samples = np.concatenate(clips)
    return samples + hiss * np.random.default_rng(seed).standard_normal(len(samples), np.float32)


def made_up_room(random: np.random.Generator) -> Samples:
    """A direct sound, and a tail that rings for 0.2 to 0.8 s with about as much power."""
    time = np.arange(int(0.7 * RATE)) / RATE
    tail = random.standard_normal(len(time)) * 10 ** (-3 * time / random.uniform(0.2, 0.8)) * (time > 0.003)
    tail *= 10 ** (random.uniform(-4, 6) / 20) / np.linalg.norm(tail)
    return np.asarray(tail + (time == 0), np.float32)


def phrases_in(samples: Samples) -> list:
    murmurs = Murmurs()
    found = [murmurs.feed(number, block.samples, 0.0, 0.0) for number, block in enumerate(blocks_of(samples))]
    return [segment for segment in found if segment]
