"""Fit the judge's weights for known voices. Run it after changing the voiceprints, or after fit_judge.

Half of the speakers who were recorded several times are used; bench_prints reports on the others.
"""

import argparse
import os
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the commands do, before numpy loads

from rigs.places import SHARED
from rigs.print_lessons import lessons
from scripts.tools.fit_judge import Clerk, Unrationed, truths
from scripts.tools.regression import fitted, save, together
from voicegame.audio.segmenter import Segment, Segmenter
from voicegame.audio.sound_files import blocks_of
from voicegame.cli.ears import open_detector
from voicegame.hearing.candidates import Kind
from voicegame.hearing.judge import with_prints
from voicegame.hearing.posteriors import PRINT_WEIGHTS, Posteriors, score
from voicegame.hearing.prints.spectra import take_of
from voicegame.hearing.prints.witness import Voiceprints
from voicegame.hearing.sample import loudest_utterance
from voicegame.hearing.second_opinion import SecondOpinion
from voicegame.hearing.vocabulary import Vocabulary

TALK = 3  # times that a sound addressed to nobody counts
IN_DOUBT = 0.99  # Whisper hears only what a game might ask it about


@dataclass
class Call:
    prints: Voiceprints
    vocabulary: Vocabulary
    segment: Segment
    setting: dict
    said: set
    addressed: bool
    candidates: list
    rows: dict  # (kind, evidence, true) for each candidate, by the witnesses heard


class PrintClerk(Clerk):
    def note(self, segment, vocabulary, setting, said, addressed):
        if segment.end - segment.start < 4:
            candidates = self.candidates(segment, vocabulary, setting, known_voices=True)
            self.examples.append(Call(self.prints, vocabulary, segment, setting, said, addressed, candidates, {}))


def calls(takes_folder, folder, seed):
    vocabulary, samples, scenes = lessons(takes_folder, folder, seed)
    prints, noted = Voiceprints(), []
    for name, sample in samples:
        if segment := loudest_utterance(blocks_of(sample), Segmenter(open_detector(print))):
            prints.album.learn(name, take_of(segment))
    for scene in scenes if prints.album.prints else ():
        clerk = PrintClerk(scene, [])
        clerk.prints = prints
        noted += clerk.follow(vocabulary)
    return [examined(call, "cheap") for call in noted]


def examined(call, heard):
    voices = call.prints.examine(call.segment, call.vocabulary)
    if heard == "all":
        SecondOpinion(Unrationed()).testify(call.segment, call.vocabulary, call.candidates)
    rows = {f"prints and {heard}": _rows(with_prints(call.candidates, voices, heard), call)}
    alone = _rows(voices.candidates(call.setting), call)
    one_known = len(call.said) == 1 and any(true for *_, true in alone[1:])
    rows["prints"] = [(Kind.NONE, {}, not one_known), *((*row[:2], row[2] and one_known) for row in alone[1:])]
    return replace(call, rows=call.rows | rows)


def _rows(candidates, call):
    true = truths(candidates, call.vocabulary, call.said)
    return [(each.kind, each.evidence, true) for each, true in zip(candidates, true, strict=True)]


def fit(noted, heard):
    groups = []
    for call in noted:
        rows = call.rows[heard]
        groups += [[row for row in rows if row[0] is not Kind.MEMBER]] * (1 if call.addressed else TALK)
        if any(kind is Kind.RUN and true for kind, _, true in rows):
            groups.append(together([row for row in rows if row[0] is Kind.MEMBER]))
    return fitted(groups, expected=lambda _, name: float("spelling" in name or "whisper" in name))


def in_doubt(call):
    voices = call.prints.examine(call.segment, call.vocabulary)
    candidates = with_prints(call.candidates, voices, "cheap")
    scores = [score("prints and cheap", each.kind, each.evidence) for each in candidates]
    return max(Posteriors(candidates, scores).rivals) < IN_DOUBT


def with_whisper(call):
    return examined(call, "all") if in_doubt(call) else None


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("takes", nargs="?", type=Path, default=SHARED / "more-voices", help="recordings with takes")
    parser.add_argument("folder", nargs="?", type=Path, default=SHARED / "voices", help="rooms, noise and other words")
    parser.add_argument("--tables", type=int, default=100)
    arguments = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        tables = pool.map(partial(calls, arguments.takes, arguments.folder), range(arguments.tables))
        noted = [call for table in tables for call in table]
    weights = {heard: fit(noted, heard) for heard in ("prints", "prints and cheap")}
    save(weights, PRINT_WEIGHTS)
    with ProcessPoolExecutor() as pool:
        doubtful = list(filter(None, pool.map(with_whisper, noted, chunksize=20)))
    save(weights | {"prints and all": fit(doubtful, "prints and all")}, PRINT_WEIGHTS)


if __name__ == "__main__":
    main()
