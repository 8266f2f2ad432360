"""How well known voices are heard, beside the same listener without prints and a stock PocketSphinx loop.

Tables of five are drawn from the speakers that fit_prints never hears. Each gives two samples, and calls with three
other takes. Their names are everyday words of one syllable.
"""

import argparse
import os
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the commands do, before numpy loads

from rigs.hearing_marks import Result, measure, ours
from rigs.hearing_scenes import NOISES, Recordings
from rigs.known_voices import calls, seat_some, speakers
from rigs.places import SHARED
from scripts.benchmarks.bench_hearing import stock_pocketsphinx

CALLS = 10  # for each table and row


def rows(recordings, tables):
    seated = [seat_some(recordings, speakers(recordings, held_out=True)) for _ in range(tables)]
    noisy = [calls(recordings, table, 1, CALLS, NOISES[at % 3]) for at, table in enumerate(seated)]
    pile_ups = {"Two names within 0.3 s": (2, False), "Three": (3, False), "Two, with noise 10 dB down": (2, True)}
    for title, (voices, noise) in pile_ups.items():
        scenes = [calls(recordings, table, voices, CALLS, NOISES[at % 3] * noise) for at, table in enumerate(seated)]
        yield scenes, {title: Result.accuracy, f"{title}: noticed, where a name was missed": Result.noticed}
    yield noisy, {"One name, noise 10 dB down": Result.accuracy, "Processor time on those": Result.load}
    talk = replace(recordings.talk(420), players=noisy[0].players, known=noisy[0].known)
    yield [talk], {"False votes or commands in talk and noise": Result.false}


def column(folder, tables, title):
    loop = {
        "voicegame": ours("pocketsphinx"),
        "Without Whisper": ours("pocketsphinx", whisper=False),
        "Without prints": lambda scene: ours("pocketsphinx")(replace(scene, known=())),
        "Stock loop": stock_pocketsphinx,
    }[title]
    measure(loop, [Recordings(folder).names("babble", 4)])  # loading the models is no part of any row
    figures = {}
    for scenes, named in rows(Recordings(folder), tables):
        result = measure(loop, scenes)
        figures |= {row: figure(result) for row, figure in named.items()}
    return figures


def main():
    titles = ["Without prints", "voicegame", "Without Whisper", "Stock loop"]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", nargs="?", type=Path, default=SHARED / "more-voices")
    parser.add_argument("--tables", type=int, default=18)
    parser.add_argument("--columns", nargs="+", choices=titles, default=titles, metavar="TITLE", help="only these")
    arguments = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        columns = list(pool.map(partial(column, arguments.folder, arguments.tables), arguments.columns))
    print(f"| | {' | '.join(arguments.columns)} |\n|{'---|' * (len(columns) + 1)}")
    for row in columns[0]:
        print(f"| {row} | {' | '.join(figures[row] for figures in columns)} |")


if __name__ == "__main__":
    main()
