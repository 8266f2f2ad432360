"""Fit the judge's weights for known voices. Run it after changing the voiceprints, or after fit_judge.

Half of the speakers who were recorded several times are used; bench_prints reports on the others.
"""

import argparse
import os
from collections import defaultdict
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
from voicegame.hearing.candidates import Candidate, Kind
from voicegame.hearing.judge import with_prints
from voicegame.hearing.posteriors import PRINT_WEIGHTS, Posteriors, score, weights
from voicegame.hearing.prints.spectra import take_of
from voicegame.hearing.prints.witness import Voiceprints
from voicegame.hearing.sample import loudest_utterance
from voicegame.hearing.second_opinion import SecondOpinion
from voicegame.hearing.vocabulary import Vocabulary

TALK = 2  # times that a sound addressed to nobody counts
SETTLED = 0.98  # Whisper hears only what a game might ask it about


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
    return [examined(call, prints.examine(call.segment, vocabulary), "cheap") for call in noted]


def examined(call, voices, heard):
    """With the rows that each set of weights is fitted on."""
    stage, candidates = with_prints(call.candidates, voices, call.vocabulary, call.setting, heard)
    rows = {stage: _rows(candidates, call)}
    if voices.count == 1 and heard == "cheap":
        _, name = _rows(voices.candidates(call.setting), call)
        rows["prints"] = [(Kind.NONE, {}, not name[2]), name]
    return replace(call, rows=rows)


def _rows(candidates, call):
    true = truths(candidates, call.vocabulary, call.said)
    return [(each.kind, each.evidence, true) for each, true in zip(candidates, true, strict=True)]


def fit(noted):
    groups = defaultdict(list)
    for call in noted:
        for stage, rows in call.rows.items():
            groups[stage] += [[row for row in rows if row[0] is not Kind.MEMBER]] * (1 if call.addressed else TALK)
            if any(kind is Kind.RUN and true for kind, _, true in rows):
                groups[stage].append(together([row for row in rows if row[0] is Kind.MEMBER]))
    return {stage: _fitted(stage, groups[stage]) for stage in sorted(groups)}


def _fitted(stage, groups):
    """Whisper is too slow to hear everything, so with it the weights keep close to those without."""
    if not stage.endswith("all"):
        return fitted(groups, expected=lambda _, name: float("spelling" in name))
    without = weights()[stage.replace("all", "cheap")]
    return fitted(groups, expected=lambda kind, name: without[kind].get(name, 1.0), shrinkage=15)


def with_whisper(call):
    """None unless the others leave some doubt."""
    for stage, rows in call.rows.items():
        candidates = [Candidate(kind, "", 0, 0) for kind, *_ in rows]
        rivals = Posteriors(candidates, [score(stage, kind, evidence) for kind, evidence, _ in rows]).rivals
        if max(rivals[1:] if stage == "prints" else rivals) > SETTLED:
            return None
    SecondOpinion(Unrationed()).testify(call.segment, call.vocabulary, call.candidates)
    return examined(call, call.prints.examine(call.segment, call.vocabulary), "all")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("takes", nargs="?", type=Path, default=SHARED / "more-voices", help="recordings with takes")
    parser.add_argument("folder", nargs="?", type=Path, default=SHARED / "voices", help="rooms, noise and other words")
    parser.add_argument("--tables", type=int, default=100)
    arguments = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        tables = pool.map(partial(calls, arguments.takes, arguments.folder), range(arguments.tables))
        noted = [call for table in tables for call in table]
    cheap = fit(noted)
    save(cheap, PRINT_WEIGHTS)
    with ProcessPoolExecutor() as pool:
        doubtful = list(filter(None, pool.map(with_whisper, noted[::3], chunksize=20)))
    save(cheap | fit(doubtful), PRINT_WEIGHTS)


if __name__ == "__main__":
    main()
