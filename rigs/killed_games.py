"""Saving games in a process that is killed at random moments."""

import itertools
import os
import random
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from rigs.made_up_games import made_up_game
from voicegame.game.card import Card
from voicegame.game.facts import Agreed, Fact
from voicegame.game.state import Game
from voicegame.models.shelf import CHECKOUT
from voicegame.store.folder import Folder
from voicegame.store.journal import read_journal
from voicegame.store.past_games import read_history
from voicegame.store.saves import Saves

NAMES = ["Ann", "Bob", "Cy", "Di", "Zoë"]
CARDS = [Card(f"word{number}", f"the meaning of word number {number}", "noun") for number in range(1800)]


def game(seed: int) -> list[Fact]:
    return made_up_game(seed, CARDS, NAMES)


def evening() -> Iterator[Fact]:
    return itertools.chain.from_iterable(map(game, itertools.count()))


def record(saves: Saves, fact: Fact) -> None:
    if isinstance(fact, Agreed):
        saves.begin()
    saves.record(fact)


def play_until_killed(folder: Path, done: int) -> None:
    """Each byte on standard output acknowledges one fact."""
    with Saves(folder, sys.exit) as saves:
        for fact in itertools.islice(evening(), done, None):
            record(saves, fact)
            os.write(1, b".")


def on_disk(path: Path) -> list[Fact]:
    folder = Folder(path)
    return [fact for number in folder.numbers() for fact in read_journal(folder.journal(number)).facts]


def survives_kills(folder: Path, kills: int) -> bool:
    rng, done, failures = random.Random(0), 0, 0
    for _ in range(kills):
        with subprocess.Popen(
            [sys.executable, "-m", __name__, folder, str(done)], stdout=subprocess.PIPE, cwd=CHECKOUT
        ) as child:
            assert child.stdout
            heard = child.stdout.read(1)
            time.sleep(rng.uniform(0, 0.03))
            child.kill()
            acknowledged = done + len(heard + child.stdout.read())
        saved = on_disk(folder)
        done = len(saved)
        failures += not (heard and 0 <= done - acknowledged <= 1 and saved == list(itertools.islice(evening(), done)))
    finished = [past.scores for past in read_history(folder, sys.exit).games if past.finished]
    miscounted = finished != [Game(game(seed)).scores for seed in range(done // len(game(0)))]
    print(
        f"{kills} kills over {done} facts and {len(finished)} games: {failures} lost a fact, miscounted: {miscounted}"
    )
    return not failures and not miscounted


if __name__ == "__main__":
    play_until_killed(Path(sys.argv[1]), int(sys.argv[2]))
