"""What is heard while the mod speaks, beside the same scenes without the mod, and with the mod taking turns.

Players are enrolled by spelling alone. Rooms, names and talk are real recordings, and the mod's voice is Piper's if it
is installed.
"""

import argparse
import os
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the commands do, before numpy loads

import numpy as np

from rigs.hearing_marks import Result, measure, ours
from rigs.hearing_scenes import TABLE, Recordings, flite
from rigs.over_the_mod import HARD, LEAD, echo_of, reading, under
from rigs.places import SHARED
from voicegame.audio.samples import RATE
from voicegame.language.heard import Expect

COMMANDS = {
    "repeat that": "repeat", "that's wrong": "wrong", "slow down": "slower", "pause the game": "pause",
    "what's the score": "scores",
}  # fmt: skip
TEMPTING = tuple(f"{text}." for text in (*TABLE, "Scores", "Carry on", "That's wrong", "Pause", "Help"))
UPSET_EVERY = 12  # seconds


def names(recordings, count):
    clips = [[(text.title(), clip)] for text, clip in recordings.clips("name")[:count]]
    return [recordings.scene(Expect.NAME, TABLE, clips[at::4], lead=LEAD) for at in range(4)]


def commands(recordings):
    voices = ("rms", "awb", "slt", "kal16")
    said = [[(meaning, flite(text, voice))] for voice in voices for text, meaning in COMMANDS.items()]
    return [recordings.scene(Expect.COMMAND, TABLE, said, lead=LEAD)]


def upset(recordings, played):
    """Every so often the sound system loses its place, the volume is turned, or the speaker is moved."""
    scene, delay, volume = replace(recordings.empty_room(len(played) // RATE), expect=Expect.NAME), 0.1, 3.0
    played, samples, room = played[: len(scene.samples)], scene.samples.copy(), recordings.room()
    for number, at in enumerate(range(0, len(played), UPSET_EVERY * RATE)):
        delay = recordings.random.uniform(0.05, 0.3) if number % 3 == 1 else delay
        volume = recordings.random.uniform(1, 4) if number % 3 == 2 else volume
        room = np.roll(recordings.room(), 7 * number % 40) if number % 3 == 0 else room
        stretch = slice(at, at + UPSET_EVERY * RATE)
        samples[stretch] += volume * echo_of(played, room, delay)[stretch]
    return replace(scene, players=TABLE, samples=samples, played=played)


def rows(recordings, count):
    """Each is scenes without the mod, what makes one of them a scene with it, and the figure."""
    said, voice = names(recordings, count), reading(90, None)

    def over(decibels=10, played=voice, **path):
        return lambda scene: under(scene, played, recordings.room(), decibels, **path)

    def changing(_):
        return upset(recordings, tempting)

    silence = replace(recordings.empty_room(210), expect=Expect.NAME, players=TABLE)
    tempting = reading(210, None, TEMPTING)
    return {
        "Names, 10 dB under the echo": (said, over(), Result.accuracy),
        "The same, clocks 100 ppm apart": (said, over(ppm=100), Result.accuracy),
        "The same, through a speakerphone that leaves no echo": (said, over(-60), Result.accuracy),
        "The same, through a speaker that clips hard": (said, over(clipping=HARD), Result.accuracy),
        "Commands, 10 dB under the echo (synthetic)": (commands(recordings), over(), Result.accuracy),
        "False votes or commands as it says names and commands": ([silence], over(played=tempting), Result.false),
        "The same, as delay, volume and room keep changing": ([silence], changing, Result.false),
        "False votes or commands in talk over the mod": ([recordings.talk(420)], over(), Result.false),
    }  # fmt: skip


def row(folder, count, number):
    title, (scenes, with_the_mod, figure) = list(rows(Recordings(folder), count).items())[number]
    over = [with_the_mod(scene) for scene in scenes]
    cells = [measure(ours("pocketsphinx"), over), measure(ours("pocketsphinx", barge_in=False), over[:1])]
    cells += [measure(ours("pocketsphinx"), scenes)] if not title.startswith("The same") else []
    return "| {} | {} | {} | {} |".format(title, *map(figure, cells), "")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", nargs="?", type=Path, default=SHARED / "more-voices")
    parser.add_argument("--names", type=int, default=120)
    arguments = parser.parse_args()
    print("| | voicegame | Taking turns | Without the mod |\n|---|---|---|---|")
    with ProcessPoolExecutor() as pool:
        for line in pool.map(partial(row, arguments.folder, arguments.names), range(8)):
            print(line, flush=True)


if __name__ == "__main__":
    main()
