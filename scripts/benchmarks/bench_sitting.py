"""From the greeting to the first word, and from a miss to the apology, with the mod's natural voice.

Tables of five synthetic voices introduce themselves in ringing rooms, and put a wrong name right. The peer is the
listener without Whisper. Times are medians, with their range.
"""

import argparse
import os
import statistics
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the commands do, before numpy loads

from rigs.hearing_scenes import Recordings
from rigs.parlour import Parlour, sphinx_ear
from rigs.places import SHARED
from rigs.spoken_wordings import sounds_like
from rigs.tabletop import Notebook, PowerCut, terms
from rigs.wording_marks import FOLDER
from voicegame.cli.speaking import open_narrator
from voicegame.frontends.spoken import interpreter
from voicegame.game import facts
from voicegame.game.player import Player
from voicegame.game.rules import Entry, Voting
from voicegame.language import lines
from voicegame.simulation.room import Acoustics

MISSES = ("banana", "erm, thingy", "oh, crumbs", "the whatsit", "eeny meeny", "flibber")
SEATS = 5


def parlour_for(names, room, seed, *, live, whisper):
    threads = {"worker": ThreadPoolExecutor(1), "aside": ThreadPoolExecutor(1)} if live else {}
    ear, narrator = sphinx_ear(whisper=whisper, **threads), open_narrator("ljspeech")
    return Parlour(names, Acoustics(response=room), seed=seed, narrator=narrator, paced=live, ear=ear)


def sit_down(parlour, last=()):
    """The seconds that it took, and the facts."""
    memory = Notebook(cut_after=lambda saved: isinstance(saved[-1], facts.Drawn), last=last)
    with parlour, suppress(PowerCut):
        parlour.play(terms(entry=Entry.VOICE), players=(), memory=memory)
    return parlour.room.now, memory.facts


def apologies(parlour):
    """Seconds from the end of each first answer, which is nonsense, to the mod's saying so."""
    guests, room, waits, misses = parlour.guests, parlour.room, [], list(MISSES)
    follow, saying, asked = parlour.minds.follow, guests.saying, []

    def mumbling(line):
        remarks = follow(line)
        asked.append(line.wording is lines.WHICH_NUMBER and bool(misses))
        return [(remarks[0][0], misses.pop())] if asked[-1] else remarks

    def timing(line, *, private):
        if asked[-1:] == [True]:
            waits.append(room.now - guests._talking[1])
        saying(line, private=private)

    parlour.minds.follow, guests.saying = mumbling, timing
    memory = Notebook(cut_after=lambda saved: isinstance(saved[-1], facts.Revealed))
    with parlour, suppress(PowerCut):
        parlour.play(terms(entry=Entry.HOUSE, voting=Voting.IN_TURN), memory=memory)
    return waits


def spread(seconds, digits=0):
    return f"{statistics.median(seconds):.{digits}f} s ({min(seconds):.{digits}f} to {max(seconds):.{digits}f})"


def measure(tables, folder, **options):
    recordings, new, regulars, seated = Recordings(folder), [], [], 0
    for seed, names in enumerate(tables):
        room = recordings.room()
        seconds, saved = sit_down(parlour_for(names, room, seed, **options))
        players = [fact.player.name for fact in saved if isinstance(fact, facts.Joined)]
        seated += sum(any(sounds_like(player, name) for player in players) for name in names)
        new.append(seconds)
        last = [saved[0], *(facts.Joined(Player(name)) for name in names)]
        regulars.append(sit_down(parlour_for(names, room, seed, **options), last)[0])
    return {
        "Five new players": spread(new),
        "Seated under their own name": f"{seated} of {SEATS * len(tables)}",
        "Regulars": spread(regulars),
        "A miss": spread(apologies(parlour_for(tables[0], recordings.room(), 0, **options)), 1),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", nargs="?", type=Path, default=SHARED / "more-voices", help="for its rooms")
    parser.add_argument("--tables", type=int, default=12)
    parser.add_argument("--live", action="store_true", help="in real time, so that decoding and rendering count too")
    parser.add_argument("--names", type=Path, default=FOLDER / "first_names.txt")
    arguments = parser.parse_args()
    names = arguments.names.read_text(encoding="utf-8").split()
    tables = [names[at :: len(names) // SEATS][:SEATS] for at in range(arguments.tables)]
    interpreter.warm_up(names=True)
    for title, whisper in (("voicegame", True), ("Without Whisper", False)):
        figures = measure(tables, arguments.folder, live=arguments.live, whisper=whisper)
        print(title, *(f"  {row}: {figure}" for row, figure in figures.items()), sep="\n", flush=True)


if __name__ == "__main__":
    main()
