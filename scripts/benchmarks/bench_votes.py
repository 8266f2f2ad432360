"""Whole games in a noisy room: how many votes are scored other than they were meant, and at how many questions.

Five players whose names, numbers, yeses, noes and laughs are real recordings answer early, late and together, in a
reverberant room with echo, with babble, dishes or music 10 dB below them and with table talk
as loud as they are.
"""

import argparse
import os
import random
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the commands do, before numpy loads

import numpy as np

from rigs.hearing_scenes import Recordings
from rigs.known_voices import seat_some, speakers
from rigs.parlour import Parlour
from rigs.places import SHARED
from rigs.recorded_voices import recorded_voice, recording
from rigs.tabletop import Notebook, PowerCut, intended_votes, terms
from voicegame.frontends.spoken.clashes import clash
from voicegame.game import facts
from voicegame.game.player import Player
from voicegame.game.rules import Entry
from voicegame.language import lines
from voicegame.simulation.guests import PEOPLE
from voicegame.simulation.room import Acoustics
from voicegame.simulation.talkers import LEVEL, at_the_table

NOISES = ["babble_restaurant", "kitchen_dishes", "music_vibe_ace"]
SECONDS_BETWEEN_REMARKS = 20
QUESTIONS = (
    lines.WHO_WAS_THAT, lines.AGAIN_FOR, lines.WHICH_NUMBER, lines.WHICH_NUMBER_AGAIN, lines.COUNT_UP,
    lines.WHOSE_VOTE, lines.ANY_WRONG, lines.IS_IT_YOURS, lines.VOTE_RIGHT, lines.AND_WHO_ELSE, lines.WHICH_OF_TWO,
    lines.COUNT_UP_TO_A_NAME,
)  # fmt: skip


def acoustics(voices, seed):
    noise = recording(voices / "noise" / f"{NOISES[seed % 3]}.flac")
    rooms = sorted((voices / "rooms").glob("*.flac"))
    response = recording(rooms[seed // 3 % len(rooms)])
    level = LEVEL / 10 ** (10 / 20) / np.sqrt(np.mean(noise**2))
    return Acoustics(response=response[np.argmax(np.abs(response)) :], noise=noise * level)


def chatter(room, voices, seed):
    rng, remarks = random.Random(seed), sorted((voices / "sentences").glob("*/*.flac"))

    def remark():
        room.speak(at_the_table(recording(rng.choice(remarks))))
        room.after(rng.expovariate(1 / SECONDS_BETWEEN_REMARKS) + 5, remark)

    room.after(rng.uniform(0, SECONDS_BETWEEN_REMARKS), remark)


def table(voices, takes, seed):
    """Names, and a voice for each."""
    if not takes:
        names = [*(folder.name.title() for folder in sorted((voices / "names").iterdir())), "Computer"][:5]
        return names, [recorded_voice(voices, seat, seed) for seat in range(len(names))]
    recordings = Recordings(voices, seed)
    while True:  # until no name is too like a command or another name
        seated = seat_some(recordings, speakers(recordings, held_out=True))
        players = [Player(each.name) for each in seated]
        if not any(each.name in ("Yes", "No") or clash(each, players[:seat]) for seat, each in enumerate(players)):
            break
    own = [{each.name.lower(): each.takes} for each in seated]
    return [each.name for each in seated], [recorded_voice(voices, seat, seed, each) for seat, each in enumerate(own)]


def play(options, seed):
    voices, habits = options.voices, replace(PEOPLE, insistence=0) if options.meek else PEOPLE
    names, players = table(voices, options.takes, seed)
    memory = Notebook(cut_after=lambda saved: saved[-1] == facts.Ended())
    parlour = Parlour(names, acoustics(voices, seed), seed=seed, voices=players, habits=habits)
    with parlour, suppress(PowerCut):
        chatter(parlour.room, voices, seed)
        parlour.play(terms(entry=Entry.KEYBOARD, seed=seed), memory=memory, most_minutes=120)
    game = parlour.sitting.game
    first_heard = {
        (fact.word, fact.name): fact.position for fact in memory.facts[::-1] if isinstance(fact, facts.Voted)
    }
    tally = Counter(words=len(game.scored), seconds=parlour.room.now, redraws=game.draws - len(game.scored))
    for word, meant in zip(game.scored, intended_votes(parlour, game), strict=True):
        for name, position in meant.items():
            tally.update(votes=1, wrong=word.votes.get(name) != position, abstained=not word.votes.get(name))
            tally.update(wrong_at_first=first_heard[word.number, name] != position)
    tally.update({wording: len(parlour.said(wording)) for wording in QUESTIONS})
    if options.transcripts:
        print("\n".join(parlour.transcript))
    return {QUESTIONS.index(key) if key in QUESTIONS else key: count for key, count in tally.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("voices", nargs="?", type=Path, default=SHARED / "more-voices", help="the recordings")
    parser.add_argument("--games", type=int, default=40, help="of 25 votes each")
    parser.add_argument("--first-seed", type=int, default=200)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--takes", action="store_true", help="short names, and another real take of one each time")
    parser.add_argument("--meek", action="store_true", help="nobody calls again once the mod has moved on")
    parser.add_argument("--transcripts", action="store_true")
    arguments = parser.parse_args()
    seeds, total = range(arguments.first_seed, arguments.first_seed + arguments.games), Counter()
    with ProcessPoolExecutor(arguments.jobs) as pool:
        for tally in pool.map(partial(play, arguments), seeds):
            total.update(tally)
            print(f"{total['votes']} votes, {total['wrong']} wrong", file=sys.stderr)
    words = total["words"]
    print(f"{total['votes']} votes on {words} words, in {total['seconds'] / 3600:.1f} hours of play")
    print(f"scored other than meant: {total['wrong']}, of which abstentions {total['abstained']}")
    print(f"the same, had the first thing heard been final: {total['wrong_at_first']}")
    print(f"words thrown away by a false command: {total['redraws']}")
    print(f"follow-up questions a word: {sum(total[kind] for kind in range(len(QUESTIONS))) / words:.2f}")
    for kind, wording in enumerate(QUESTIONS):
        print(f"  {total[kind] / words:5.2f}  {wording(name='Ann', position=2, count=6, one=1, other=2).text}")


if __name__ == "__main__":
    main()
