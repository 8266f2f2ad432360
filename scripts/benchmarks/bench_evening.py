"""A long evening as audio, 12 players and 150 words: does anything grow, slow down or leak?"""

import argparse
import itertools
import os
import statistics
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from rigs.live_game import megabytes
from rigs.parlour import Parlour
from rigs.tabletop import PowerCut, intended_votes, terms
from voicegame.game import facts
from voicegame.game.rules import Entry
from voicegame.store.saves import Saves
from voicegame.words.decks.loading import load_cards

NAMES = [
    "Alice", "Bruno", "Chloe", "Victor", "Maggie", "Oliver", "Priya", "Samuel", "Teresa", "George", "Natalie", "Howard",
]  # fmt: skip
COMPARED = 15  # words at each end


def children():
    tasks = Path("/proc/self/task").glob("*/children")
    return [Path("/proc", pid) for task in tasks for pid in task.read_text().split()]


def sample(temporary):
    return {
        "megabytes": megabytes([Path("/proc/self"), *children()]),
        "processor seconds": time.process_time(),
        "descriptors": len(list(Path("/proc/self/fd").iterdir())),
        "child processes": len(children()),
        "temporary files": len(list(temporary.rglob("*"))),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", type=int, default=150)
    words, samples = parser.parse_args().words, []
    with tempfile.TemporaryDirectory() as data, tempfile.TemporaryDirectory() as temporary:
        os.environ["TMPDIR"] = tempfile.tempdir = temporary
        with Saves(Path(data), print) as saves, Parlour(NAMES) as parlour, suppress(PowerCut):
            record = saves.record

            def watch(fact):
                record(fact)
                if isinstance(fact, facts.Revealed):
                    for kept in (parlour.transcript, parlour.guests.begun, parlour.guests.finished):
                        kept.clear()  # the simulation's own notes are not the game's memory
                    samples.append(sample(Path(temporary)))
                    print(len(samples), samples[-1], file=sys.stderr)
                    if len(samples) == words + 1:
                        raise PowerCut

            saves.record = watch
            agreed = terms(entry=Entry.KEYBOARD, circuits=words)
            parlour.play(agreed, memory=saves, deck=load_cards(None), most_minutes=words * 20)
        left = sample(Path(temporary))
    for earlier, later in list(itertools.pairwise(samples))[::-1]:
        later["processor seconds"] -= earlier["processor seconds"]
    game = parlour.sitting.game
    pairs = zip(game.scored, intended_votes(parlour, game), strict=True)
    wrong = sum(word.votes[name] != meant[name] for word, meant in pairs for name in meant)
    print(f"{words} words after the first, {parlour.room.now / 3600:.1f} hours of play, {wrong} votes wrong")
    for name in left:
        first, last = (
            statistics.mean(s[name] for s in end) for end in (samples[1 : COMPARED + 1], samples[-COMPARED:])
        )
        print(f"{name}: {first:.2f} a word at the start, {last:.2f} at the end")
    print(f"left afterwards: {left['child processes']} processes, {left['temporary files']} temporary files")


if __name__ == "__main__":
    main()
