"""Kills, torn writes and start-up time of the saved games. Exits with 1 if a fact is lost or counted twice."""

import argparse
import sqlite3
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from rigs.killed_games import CARDS, NAMES, game, on_disk, survives_kills
from rigs.made_up_games import made_up_game
from voicegame.store.codec import encode
from voicegame.store.folder import Folder
from voicegame.store.journal import Journal, SavedGame
from voicegame.store.saves import Saves


def survives_tears(folder: Path) -> bool:
    """Cut a game's journal at every byte; then play must go on from the last whole fact."""
    facts, path, sizes = made_up_game(0, CARDS, NAMES[:3]), Folder(folder).journal(1), []
    with Saves(folder, sys.exit) as saves:
        for fact in facts:
            saves.record(fact)
            sizes.append(path.stat().st_size)
    whole, failures = path.read_bytes(), 0
    for cut in range(len(whole) - 1):
        path.write_bytes(whole[:cut])
        with Saves(folder, sys.exit) as saves:
            kept = len(saves.unfinished())
            saves.record(facts[kept])
        failures += kept < sum(size <= cut for size in sizes) or on_disk(folder) != facts[: kept + 1]
    print(f"{len(whole) - 1} torn writes: {failures} lost a fact")
    return not failures


def milliseconds(action: Callable[[], object], clock: Callable[[], float] = time.process_time) -> float:
    def once() -> float:
        start = clock()
        action()
        return 1000 * (clock() - start)

    return statistics.median(once() for _ in range(21))


def time_start_up(folder: Path, games: int) -> None:
    def start() -> None:
        with Saves(folder, sys.exit) as saves:
            saves.unfinished(), saves.played(), saves.regulars()

    for seed in range(games):  # each in one write: fact by fact it would take minutes
        Journal(Folder(folder), SavedGame(facts=game(seed))).sync(after=seed)
    start()  # makes the memory file, which in play is kept up as each game begins
    print(f"start-up with {games} games: {milliseconds(start):.1f} ms of CPU")


def time_a_fact(folder: Path) -> None:
    fact, database = game(0)[1], sqlite3.connect(folder / "peer.sqlite", isolation_level=None)
    database.executescript("pragma journal_mode=wal; pragma synchronous=full; create table facts (fact)")
    peer = milliseconds(lambda: database.execute("insert into facts values (?)", [str(encode(fact))]), time.monotonic)
    with Saves(folder, sys.exit) as saves:
        ours = milliseconds(lambda: saves.record(fact), time.monotonic)
    print(f"one durable fact: {ours:.2f} ms, SQLite {peer:.2f} ms")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        sound = [survives_kills(folder / "kills", arguments.kills), survives_tears(folder / "tears")]
        time_a_fact(folder)
        for games in (0, 1, 1000):
            time_start_up(folder / str(games), games)
    return 0 if all(sound) else 1


if __name__ == "__main__":
    sys.exit(main())
