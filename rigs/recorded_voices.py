"""Players whose names, numbers, yeses and noes are recordings of real people."""

import random

import soundfile

from voicegame.simulation.talkers import at_the_table, synthetic, varied


def recording(path):
    return soundfile.read(path, dtype="float32")[0]


def recorded_voice(voices, seat, seed):
    """One recording for each word, so a voice that is hard to hear stays so. The rest is synthetic."""
    rng, otherwise, chosen = random.Random(f"{seed} {seat}"), synthetic(seat, seed), {}

    def say(text):
        word = text.lower()
        if word not in chosen:
            clips = sorted(clip for kind in ("names", "words") for clip in (voices / kind / word).glob("*.flac"))
            chosen[word] = at_the_table(recording(rng.choice(clips))) if clips else None
        return otherwise(text) if chosen[word] is None else varied(chosen[word], rng)

    return say
