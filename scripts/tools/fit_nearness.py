"""Fits voicegame/hearing/dictation/nearness.json, which tells speech into the microphone from talk across the table.

Real and synthetic sentences and words are put in real and made-up rooms, far off or close by, and over noise. Some of
the close ones are whispered. The figures printed are for the voices and rooms of the second folder. Takes a minute.
"""

import argparse
from pathlib import Path

import numpy as np

from rigs.close_talk import made_up_room, over_hiss, phrases_in, placed
from rigs.hearing_scenes import Recordings, flite
from rigs.places import SHARED
from rigs.tabletop import cards
from scripts.tools.regression import fitted, save
from voicegame.audio.samples import RATE
from voicegame.hearing import posteriors
from voicegame.hearing.dictation.nearness import evidence, nearness
from voicegame.simulation.whispers import whispered

VOICES = ("rms", "slt", "awb", "kal16")


def lessons(folder, times, made_up_rooms):
    """Phrases, each with whether it was close by."""
    recordings = Recordings(folder)
    random, babble = recordings.random, recordings.noise("babble")
    clips = [clip[: 5 * RATE] for _, clip in recordings.clips("sentence") + recordings.clips("word")[:80]]
    clips += [flite(card.definition, VOICES[at % 4]) for at, card in enumerate(recordings.some(cards(), 50))]
    clips += [flite(word, voice) for word in ("yes", "no", "yeah", "sock", "right") for voice in VOICES]
    for clip in clips * times:
        for close in (False, True):
            made_up = random.random() < made_up_rooms
            room = made_up_room(random) if made_up else recordings.some(recordings.rooms, 1)[0]
            voice = whispered(clip, random.integers(1000)) if close and random.random() < 0.35 else clip
            sound = placed(voice, room, 0, close * random.uniform(12, 30))
            sound = over_hiss(2, sound / sound.std() * 0.04, 1, hiss=0.04 * 10 ** (-random.uniform(10, 45) / 20))
            if random.random() < 0.25:
                noise = np.resize(np.roll(babble, random.integers(len(babble))), len(sound))
                sound += noise * np.float32(0.04 * 10 ** (-random.uniform(12, 30) / 20) / babble.std())
            yield from ((phrase, close) for phrase in phrases_in(sound) if phrase.end > 2)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", nargs="?", type=Path, default=SHARED / "voices")
    parser.add_argument("held_out", nargs="?", type=Path, default=SHARED / "more-voices")
    arguments = parser.parse_args()
    taught = lessons(arguments.folder, 4, 0.5)
    groups = [[("far", {}, not close), ("near", evidence(phrase), close)] for phrase, close in taught]
    save({"sound up close": fitted(groups, shrinkage=0.3)}, posteriors.NEARNESS_WEIGHTS)
    tried = list(lessons(arguments.held_out, 1, 0.0))
    for title, long in (("Under a second", False), ("Longer", True)):
        for close in (True, False):
            odds = np.array([nearness(each) for each, near in tried if near == close and (each.spoken > 1) == long])
            deciles = np.quantile(odds, [0.02, 0.1, 0.5, 0.9, 0.98]).round(1)
            print(f"{title}, {'close' if close else 'far'}: {np.mean((odds > 0) == close):.0%} of {len(odds)}", deciles)


if __name__ == "__main__":
    main()
