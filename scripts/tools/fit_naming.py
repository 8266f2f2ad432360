"""Fit the weights by which a newcomer's name is chosen. Run it after changing the names or the evidence about them.

Names are drawn as they occur at tables, mostly familiar ones. They are said or spelt by synthetic voices in real rooms,
and the few names that real people have recorded are added, with recordings of words that are no name.
"""

import argparse
import os
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the commands do, before numpy loads

import numpy as np

from rigs.hearing_scenes import Recordings
from rigs.places import SHARED
from rigs.spoken_wordings import INTRODUCTIONS, VOICES, as_cut, said, sounds_like
from scripts.tools.fit_judge import SPHINX, Unrationed
from scripts.tools.regression import fitted, save
from voicegame.cli.ears import loading_whisper
from voicegame.first_names import COMMON, FAMILIAR, RARE, first_names
from voicegame.frontends.spoken.introductions import introduction
from voicegame.frontends.spoken.vocabularies import vocabulary_for
from voicegame.hearing.candidates import Kind
from voicegame.hearing.letters import proposals as spelling_proposals
from voicegame.hearing.naming import Introduction, Naming
from voicegame.hearing.posteriors import NAME_WEIGHTS
from voicegame.hearing.speller import Speller
from voicegame.hearing.transcript import transcribe
from voicegame.language.heard import Expect
from voicegame.language.intents import parsed

SHARES = {FAMILIAR: 0.66, COMMON: 0.24, RARE: 0.1}  # of the people at a table
UNLISTED = ("Zebedee", "Philomela", "Tarquin", "Marisabel", "Oberon", "Temperance", "Lysander", "Calliope")


def drawn(count, random):
    by_rarity = {rarity: [each.name for each in first_names().values() if each.rarity == rarity] for rarity in SHARES}
    return [str(random.choice(by_rarity[rarity])) for rarity in random.choice([*SHARES], count, p=[*SHARES.values()])]


def group(proposals, right):
    rows = [("name", each.evidence, right(each.name.name)) for each in proposals]
    return [(Kind.NONE, {}, not any(true for *_, true in rows)), *rows]


def introduced(name, segment):
    transcript = transcribe(loading_whisper().result(), segment, vocabulary_for(Expect.NEWCOMER, ()))
    written = next(reversed(parsed(transcript.text, Expect.NEWCOMER, ()).names), "")
    proposals = Naming(segment, introduction(transcript, written, ()), transcript.excerpt).proposals()
    return group(proposals, lambda guess: sounds_like(guess, name))


def by_sound(name, segment):
    return group(Naming(segment, Introduction(), None).proposals(), lambda guess: sounds_like(guess, name))


def spelt(name, segment):
    written = Speller(SPHINX, Unrationed()).take_down(segment)
    return group(spelling_proposals(segment, written), name.__eq__)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", nargs="?", type=Path, default=SHARED / "voices", help="recordings and a manifest")
    parser.add_argument("--names", type=int, default=400)
    arguments = parser.parse_args()
    recordings, random = Recordings(arguments.folder), np.random.default_rng(0)
    rooms = [None, *recordings.rooms]

    def cut(clip, recorded=False):
        return as_cut(clip, rooms[random.integers(len(rooms))], random, recorded)

    def saying(name, ways):
        return name, cut(said(random.choice(ways).format(name), random.choice(VOICES)))

    names = [*drawn(arguments.names, random), *UNLISTED]
    real = [(text.title(), cut(clip, recorded=True)) for text, clip in recordings.clips("name")[: len(names) // 6]]
    real += [("", cut(clip, recorded=True)) for _, clip in recordings.clips("word")[: len(names) // 4]]
    letters = [(name, saying(", ".join(name.upper()), ["{}"])[1]) for name in names[::3] if name.isascii()]
    groups = {
        "names by both": [introduced(*each) for each in [*(saying(name, INTRODUCTIONS) for name in names), *real]],
        "names by sound": [by_sound(*each) for each in [*(saying(name, ["{}."]) for name in names[::2]), *real]],
        "names by letter": [spelt(*each) for each in letters],
    }
    save({heard: fitted(each) for heard, each in groups.items()}, NAME_WEIGHTS)


if __name__ == "__main__":
    main()
