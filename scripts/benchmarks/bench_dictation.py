"""Word errors and CPU time of dictation, Whisper beside the plain recogniser, through the ear that `hear` uses.

    python -m scripts.benchmarks.bench_dictation ../shared/voices

The folder holds a manifest.csv with `path`, `kind` and `text`. Clips of the kind `sentence` are grouped by folder,
and clips of the kind `noise` should yield no text. Case and punctuation are ignored; "4" for "four" is an error.
"""

import argparse
import csv
import time
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from voicegame.audio.samples import RATE
from voicegame.audio.sound_files import blocks_of, read_blocks
from voicegame.cli.ears import open_ear
from voicegame.frontends.spoken.ear import Ear
from voicegame.language.heard import Dictated, Expect
from voicegame.models.shelf import find
from voicegame.plain import folded

_BETWEEN_CLIPS = np.zeros(RATE, np.float32)


def word_errors(said: Sequence[str], heard: Sequence[str]) -> int:
    row = list(range(len(heard) + 1))
    for number, word in enumerate(said, 1):
        above, row = row, [number]
        for place, other in enumerate(heard):
            row.append(min(above[place + 1] + 1, row[-1] + 1, above[place] + (word != other)))
    return row[-1]


def dictated(ear: Ear, path: Path) -> list[str]:
    """A sentence that was taken for a command counts as lost."""
    blocks = (*blocks_of(_BETWEEN_CLIPS), *read_blocks(path))
    heard = [meaning for block in blocks for meaning in ear.feed(block)] + ear.finish()
    return folded(" ".join(meaning.text for meaning in heard if isinstance(meaning, Dictated))).split()


def read_groups(folder: Path) -> dict[str, list[tuple[Path, list[str]]]]:
    groups = defaultdict(list)
    with (folder / "manifest.csv").open(encoding="utf-8", newline="") as manifest:
        for clip in csv.DictReader(manifest):
            path = folder / clip["path"]
            if clip["kind"] == "sentence":
                groups[path.parent.name].append((path, folded(clip["text"]).split()))
            elif clip["kind"] == "noise" and not path.name.startswith("conversation"):  # which does hold words
                groups["noise"].append((path, []))
    return groups


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    groups = read_groups(parser.parse_args().folder)
    if not find("whisper"):
        parser.error("needs the model: voicegame models fetch whisper")

    print("| Recogniser | Recordings | Clips | Words | Errors | Word error rate | CPU s a clip |")
    print("|---|---|--:|--:|--:|--:|--:|")
    for whisper in (True, False):
        name = "Whisper" if whisper else "PocketSphinx"
        ear = open_ear("pocketsphinx", whisper=whisper)
        ear.expect(Expect.DICTATION)
        for group, clips in groups.items():
            started = time.process_time()
            errors = sum(word_errors(said, dictated(ear, path)) for path, said in clips)
            cost = (time.process_time() - started) / len(clips)
            words = sum(len(said) for _, said in clips)
            rate = f"{errors / words:.1%}" if words else ""
            print(f"| {name} | {group} | {len(clips)} | {words} | {errors} | {rate} | {cost:.1f} |", flush=True)


if __name__ == "__main__":
    main()
