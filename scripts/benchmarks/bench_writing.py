"""Five simulated players hand in their fakes by voice, and Whisper small eavesdrops from a seat a metre away.

    python -m scripts.benchmarks.bench_writing [FOLDER] [--models whisper whisper-small] [--tuning]

Rooms are real and voices synthetic. A whisper or murmur is 20 dB under a voice at the table, and its direct sound is
16 dB stronger at the microphone than at a seat. The mod is as loud as a player at the seat, and 10 dB louder at the
microphone, through a speaker that distorts a little. The eavesdropper's peer hears the same without the cover.
"""

import argparse
import difflib
from collections import Counter
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

import numpy as np

from rigs.close_talk import HISS
from rigs.hearing_scenes import Recordings, reverberant
from rigs.over_the_mod import MILD
from rigs.parlour import Parlour, sphinx_ear
from rigs.places import SHARED
from rigs.tabletop import Notebook, PowerCut, cards, terms
from rigs.writers import Fussy, Manners, Writers, family_fakes
from voicegame.audio.samples import RATE
from voicegame.cli.ears import loading_whisper
from voicegame.cli.speaking import open_narrator
from voicegame.dialogue.table import Restart
from voicegame.frontends.spoken.vocabularies import vocabulary_for
from voicegame.game import facts
from voicegame.language import lines
from voicegame.language.heard import Expect
from voicegame.language.wording import Line
from voicegame.plain import folded
from voicegame.simulation.room import Acoustics

NAMES = ("Alice", "Bruno", "Chloe", "Victor", "Martha")
WORDS = 3
TALK = (
    "does anyone want more tea", "pass the crisps please", "who let the dog in", "I'm going to put the kettle on",
    "is it raining again", "she's taking ages", "can I have the last one", "what time is the bus tomorrow",
    "mind that glass", "I can't think of anything", "did you ring your sister", "it's really hot in here",
    "that was a good one", "the cat is on the table", "we should do this more often", "where did I put my glasses",
)  # fmt: skip


def game(room, seed, fakes, small, tally, heard, show):
    acoustics = Acoustics(echo=2.7, clipping=MILD, response=room, hiss=HISS)
    minds, played, words, ends = Fussy(NAMES, cards(), seed, fakes), [], [], []
    ear, narrator = sphinx_ear(small=small), open_narrator(None)
    with Parlour(NAMES, acoustics, seed=seed, ear=ear, narrator=narrator, minds=minds, guests=Writers) as parlour:
        parlour.tape(played.append)
        guests = parlour.guests
        guests.manners = Manners(talk=list(TALK))

        def skip_the_vote(so_far):
            if isinstance(so_far[-1], facts.Shuffled):
                words.append(parlour.sitting.game.words[so_far[-1].word])
                ends.append(parlour.room.now)
                if len(words) < WORDS:
                    parlour.sitting.record(facts.Discarded(so_far[-1].word))
                    raise Restart
            return len(words) == WORDS

        with suppress(PowerCut):
            parlour.play(terms(seed=seed), memory=Notebook(cut_after=skip_the_vote), most_minutes=30)
    for word in words:
        for name, text in word.fakes.items():
            fake, key = minds.meant[word.card.word, name], (word.card.word, name)
            right = minds.same(text, fake, word.card)
            tally.update(fakes=1, right=right, bluffs=not text, first=right and len(minds.tries.get(key, ())) == 1)
            tally["talk"] += any(difflib.SequenceMatcher(None, folded(each), text).ratio() > 0.7 for each in TALK)
    said = [(time, line) for time, line in guests.log if isinstance(line, Line)]
    starts = [time for time, line in said if line.wording is lines.THINK]
    tally["seconds"] += sum(min(end for end in ends if end > start) - start for start in starts) - guests.thinking
    heard += eavesdropped(guests, said, np.concatenate(played), room)
    for time, line in sorted(guests.log, key=lambda each: each[0]) if show else ():
        print(f"{time:6.1f} {line.text if isinstance(line, Line) else f'    {line}'}")


def eavesdropped(guests, said, played, room):
    """Rows, words and sound."""
    response = room / np.linalg.norm(room)
    speaker = reverberant(played, response)
    hiss = HISS * np.random.default_rng(0).standard_normal(len(speaker), np.float32)
    speaker += hiss
    for time, text, whisper, samples in guests.secrets:
        span, voice = slice(round(time * RATE), round(time * RATE) + len(samples)), reverberant(samples, response)
        voice = voice[: len(samples)] * np.linalg.norm(samples) / np.linalg.norm(voice)
        if span.stop < len(speaker):
            yield f"A {'whisper' if whisper else 'murmur'} under the cover", text, voice + speaker[span]
            yield f"A {'whisper' if whisper else 'murmur'} with no cover", text, voice + hiss[span]
    for (time, line), (end, _) in pairwise(said):
        if line.wording is lines.READ_BACK:
            yield "The read-back", line.about["text"], speaker[round(time * RATE) : round(end * RATE)]


def words_got(whisper, text, samples):
    """It is told what sort of thing to expect, and must guess."""
    guess = whisper.excerpt(samples, vocabulary_for(Expect.DICTATION, ()).hint, 12).transcripts(30)[0][0]
    words = folded(text).split()
    blocks = difflib.SequenceMatcher(None, words, folded(guess).split()).get_matching_blocks()
    return sum(block.size for block in blocks), len(words)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", nargs="?", type=Path, default=SHARED / "more-voices")
    parser.add_argument("--models", nargs="+", default=["whisper-small", "whisper"])
    parser.add_argument("--games", type=int, default=6)
    parser.add_argument(
        "--tuning", action="store_true", help="use the other fakes, print the games, and do not eavesdrop"
    )
    arguments = parser.parse_args()
    rooms, fakes, each = Recordings(arguments.folder).rooms, family_fakes(not arguments.tuning), WORDS * len(NAMES)
    print("| | Read out as said | At the first read-back | House bluffs | Another's talk | Seconds a player |")
    print("|---" * 6 + "|")
    overheard = {}
    for model in arguments.models:
        tally, heard = Counter(), overheard.setdefault(model, [])
        for seed in range(arguments.games):
            some = (fakes * 2)[seed * each % len(fakes) :][: 2 * each][::-1]
            game(rooms[seed % len(rooms)], seed, some, model != "whisper", tally, heard, arguments.tuning)
        cells = [f"{tally['right']} of {tally['fakes']}", tally["first"], tally["bluffs"], tally["talk"]]
        print(f"| {model} | {' | '.join(map(str, cells))} | {tally['seconds'] / tally['fakes']:.1f} |", flush=True)
    heard, whisper = overheard[arguments.models[0]], loading_whisper("whisper-small").result()
    for title in () if arguments.tuning else sorted({title for title, *_ in heard}):
        rows = [row[1:] for row in heard if row[0] == title]
        marks = [words_got(whisper, *row) for row in rows[:: max(len(rows) // 25, 1)]]
        got, words = np.sum(marks, axis=0)
        print(f"{title}: {got / words:.0%} of {words} words overheard", flush=True)


if __name__ == "__main__":
    main()
