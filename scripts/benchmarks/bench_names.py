"""Newcomers' names, through the path of `voicegame hear --expect newcomer`. The peer is the listener without Whisper.

A name is right if it sounds the same. Spellings are real people's, and their peer is the letters as they were heard.
"""

import argparse
import os
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the commands do, before numpy loads

from rigs.hearing_scenes import Recordings
from rigs.places import SHARED
from rigs.spoken_wordings import INTRODUCTIONS, VOICES, heard_alone, said, sounds_like
from rigs.wording_marks import FOLDER
from voicegame.language.heard import Expect, Newcomer
from voicegame.mod.introducing import SURE


def newcomers(clips, expect, recordings, **options):
    for _, clip in clips:
        heard = heard_alone(clip, expect, recordings, players=(), **options)
        yield next((each for each in heard if isinstance(each, Newcomer) and each.guesses), None)


def cell(clips, found):
    """Right at the first try, and the shares greeted with no question by the right name and by a wrong one."""
    pairs = zip(clips, found, strict=True)
    marks = [(sounds_like(each.name, name), each.guesses[0].belief > SURE) for (name, _), each in pairs if each]
    right, greeted, wrongly = (
        sum(mark in wanted for mark in marks) / len(clips)
        for wanted in ([(True, True), (True, False)], [(True, True)], [(False, True)])
    )
    return f"{right:.1%}; {greeted:.1%} ({wrongly:.1%})"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", nargs="?", type=Path, default=SHARED / "more-voices")
    recordings = Recordings(parser.parse_args().folder)
    names = (FOLDER / "first_names.txt").read_text(encoding="utf-8").split()
    ways = [INTRODUCTIONS[at // len(VOICES) % len(INTRODUCTIONS)] for at in range(len(names))]
    rows = {
        "Real voices": [(text.title(), clip) for text, clip in recordings.clips("name")[:150]],
        "Synthetic introductions": [
            (name, said(ways[at].format(name), VOICES[at % len(VOICES)])) for at, name in enumerate(names)
        ],
        "Real words that are no name": [("", clip) for _, clip in recordings.clips("word")[:100]],
    }
    print("| Right; greeted at once (wrongly) | voicegame | Without Whisper |\n|---|---|---|")
    for title, clips in rows.items():
        found = [newcomers(clips, Expect.NEWCOMER, recordings, whisper=whisper) for whisper in (True, False)]
        print(f"| {title} ({len(clips)}) | {' | '.join(cell(clips, each) for each in found)} |", flush=True)
    letters = [(text.replace(" ", ""), clip) for text, clip in recordings.clips("letter")]
    spelt = [
        (name, each) for (name, _), each in zip(letters, newcomers(letters, Expect.SPELLING, recordings), strict=True)
    ]
    weighed = sum(bool(each) and each.guesses[0].name.lower() == name for name, each in spelt)
    as_heard = sum(bool(each) and each.name.lower() == name for name, each in spelt)
    print(f"Of {len(letters)} spellings, {weighed} were right when weighed against names, and {as_heard} as heard.")


if __name__ == "__main__":
    main()
