"""Players whose names, numbers, yeses and noes are recordings of real people."""

import itertools
import random

import soundfile

from rigs.hearing_scenes import Recordings
from voicegame.simulation.guests import LAUGH
from voicegame.simulation.talkers import at_the_table, synthetic, varied


def recording(path):
    return soundfile.read(path, dtype="float32")[0]


def recorded_voice(voices, seat, seed, takes=None):
    """One recording for each word, so a voice that is hard to hear stays so. The rest is synthetic.

    `takes` are the player's own, by word, and are used in turn.
    """
    rng, otherwise, chosen = random.Random(f"{seed} {seat}"), synthetic(seat, seed), {}
    in_turn = {word: itertools.cycle(clips) for word, clips in (takes or {}).items()}

    def say(text):
        word = text.lower()
        if word in in_turn:
            return varied(at_the_table(next(in_turn[word])), rng)
        if word == LAUGH:
            return at_the_table(Recordings(voices, rng.getrandbits(16)).laugh())
        if word not in chosen:
            clips = sorted(clip for kind in ("names", "words") for clip in (voices / kind / word).glob("*.flac"))
            chosen[word] = at_the_table(recording(rng.choice(clips))) if clips else None
        return otherwise(text) if chosen[word] is None else varied(chosen[word], rng)

    return say
