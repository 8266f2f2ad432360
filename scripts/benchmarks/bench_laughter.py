"""Whether the mod waits out a laugh after a punchline, and goes on when there is none. The peer is a fixed pause."""

import argparse
import statistics
from pathlib import Path

import numpy as np

from rigs.hearing_scenes import Recordings
from rigs.places import SHARED
from rigs.punchlines import Telling, laughter, noise
from voicegame.cli.speaking import open_narrator
from voicegame.dialogue.table import FOR_A_LAUGH
from voicegame.simulation.room import Acoustics

FIXED_PAUSE = 2.0
TALKED_OVER = 0.3  # seconds of the laugh
ROOMS = {"Quiet": None, "Babble": "babble", "Music": "music", "Dishes": "kitchen", "Talk, as from a TV": "conversation"}


def measure(telling, laugh, trials):
    rng, late, idle, peer = np.random.default_rng(0), [], [], []
    for _ in range(trials):
        after, seconds = rng.uniform(0, 0.5), rng.uniform(1, 6)
        late.append(telling.tell(laughter(laugh, seconds, rng), after)[0] - after - seconds)
        peer.append(FIXED_PAUSE - after - seconds)
        idle.append(telling.tell()[0])
    over, peers = (sum(each < -TALKED_OVER for each in some) for some in (late, peer))
    return f"{over} of {trials} | {peers} | {statistics.median(late):.1f} s | {statistics.fmean(idle):.1f} s"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=SHARED / "more-voices")
    parser.add_argument("--trials", type=int, default=20)
    arguments = parser.parse_args()
    laugh, response = noise(arguments.folder, "laughter", 0), Recordings(arguments.folder).rooms[0]
    print(f"| | Talked over | By the peer | Wait after it, median | With no laugh, mean ({FOR_A_LAUGH} s planned) |")
    with open_narrator("espeak") as narrator:
        for title, name in ROOMS.items():
            acoustics = Acoustics(response=response, noise=name and noise(arguments.folder, name, 10))
            print(f"| {title} | {measure(Telling(narrator, acoustics), laugh, arguments.trials)} |", flush=True)
        taking_turns = Telling(narrator, Acoustics(response=response), barge_in=False)
        print(f"| Quiet, with `--no-barge-in` | {measure(taking_turns, laugh, arguments.trials)} |")


if __name__ == "__main__":
    main()
