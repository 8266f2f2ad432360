"""Fit the judge's weights. Run it after changing a witness, its evidence or the segmenter.

Scenes made of the recordings go through the real segmenter and witnesses. The weights are those of a conditional
logistic regression on the candidates, with a weak pull towards zero and towards those of the other kinds.
"""

import argparse
import os
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the commands do, before numpy loads

from rigs.judge_lessons import lessons
from rigs.places import SHARED
from scripts.tools.regression import fitted, save, together
from voicegame.audio.echo.control import Echo
from voicegame.audio.segmenter import Segmenter
from voicegame.cli.ears import loading_whisper, open_detector, open_vosk
from voicegame.hearing import judge
from voicegame.hearing.candidates import Candidate, Kind
from voicegame.hearing.endpointer import Endpointer
from voicegame.hearing.listener import AtOnce, Listener
from voicegame.hearing.posteriors import WEIGHTS
from voicegame.hearing.second_opinion import SecondOpinion
from voicegame.hearing.sphinx import Sphinx
from voicegame.language.heard import Newcomer

ALIKE = {Kind.NAME, Kind.ANSWER, Kind.UNASKED}
TALK = 5  # times that a sound addressed to nobody counts, since an evening has far more of them than the lessons
# Vosk's weight starts here, and stays here if there is no English model to fit it on. It doubles the odds at most.
VOSK = 0.7
SPHINX = Sphinx()


@dataclass
class Example:
    setting: dict
    addressed: bool
    candidates: list
    true: list  # for each candidate


class Unrationed:
    def ask(self, question):
        return question(loading_whisper().result())


class Clerk(judge.Judge):
    """Notes all the evidence, and gives the true verdict, so that the fit owes nothing to earlier weights."""

    def __init__(self, scene, cheap):
        super().__init__(SPHINX, cheap)
        self.examples, self._scene = [], scene

    def follow(self, vocabulary):
        listener = Listener(Echo(), Endpointer(Segmenter(open_detector(print)), self, None), AtOnce())
        for block in self._scene.blocks():
            listener.feed(block, vocabulary)
        return self.examples

    def weigh(self, segment, vocabulary, setting, priors):
        overlaps = [(min(segment.end, turn.end) - max(segment.start, turn.start), turn) for turn in self._scene.turns]
        overlap, turn = max(overlaps, key=lambda pair: pair[0], default=(0, None))
        if overlap > 0 and overlap < (0.5 if turn.values else 0.8) * (length := turn.end - turn.start) and length < 2.4:
            return judge.Verdict()  # a scrap of an answer is no answer, and a scrap of "Dan wrote that" may be one
        said = set(turn.values) if overlap > 0 else set()
        self.note(segment, vocabulary, setting, said, overlap > 0)
        if not said or segment.end - segment.start > judge._LONGEST_PHRASE:
            return judge.Verdict()
        return judge.Verdict((Candidate(Kind.NONE, "", *segment.times),), certain=segment.end > turn.end - 0.2)

    def note(self, segment, vocabulary, setting, said, addressed):
        candidates = []
        if segment.end - segment.start <= judge._LONGEST_PHRASE:
            candidates = self.candidates(segment, vocabulary, setting)
            SecondOpinion(Unrationed()).testify(segment, vocabulary, candidates)
        self.examples.append(Example(setting, addressed, candidates, truths(candidates, vocabulary, said)))


def truths(candidates, vocabulary, said):
    several, true = len(said) > 1 and any(each.kind is Kind.RUN for each in candidates), []
    for each in candidates:
        meant = Newcomer("") in said if each.kind is Kind.STRANGER else vocabulary.phrases.get(each.phrase) in said
        by_kind = {Kind.NONE: not said, Kind.RUN: several, Kind.MEMBER: meant}
        true.append(by_kind.get(each.kind, meant and not several))
    return true


@cache
def english_vosk():
    vosk = open_vosk(None, None)
    return [vosk] if vosk and vosk.knows_english else []


def examples(folder, seed):
    """Vosk hears every other seed, since the weights must serve without it too."""
    cheap = english_vosk() if seed % 2 else []
    return [each for scene, vocabulary in lessons(folder, seed) for each in Clerk(scene, cheap).follow(vocabulary)]


def all_weights(noted):
    rivals, members = [], []
    for example in noted:
        rows = [(each.kind, each.evidence, true) for each, true in zip(example.candidates, example.true, strict=True)]
        rivals += [[row for row in rows if row[0] is not Kind.MEMBER]] * (1 if example.addressed else TALK)
        if any(kind is Kind.RUN and true for kind, _, true in rows):
            members.append(together([row for row in rows if row[0] is Kind.MEMBER]))
    fit = partial(fitted, expected=lambda kind, name: VOSK * (name == "vosk" and kind not in ALIKE), alike=ALIKE)
    weights = {
        "sound": fitted(
            [[(Kind.NONE, {}, not each.addressed), ("addressed", each.setting, each.addressed)] for each in noted]
        ),
        "cheap": fit(rivals + members, lambda name: not name.startswith("whisper")),
        "all": fit(rivals + members),
    }
    for stage in ("cheap", "all"):
        for kind in (Kind.NAME, Kind.ANSWER, Kind.UNASKED, Kind.MEMBER):
            weights[stage][kind].setdefault("vosk", VOSK)
    return weights


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", nargs="?", type=Path, default=SHARED / "voices", help="recordings and a manifest")
    parser.add_argument("--seeds", type=int, default=4, help="times that the recordings are used, in other scenes")
    arguments = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        noted = [
            each for some in pool.map(partial(examples, arguments.folder), range(arguments.seeds)) for each in some
        ]
    save(all_weights(noted), WEIGHTS)


if __name__ == "__main__":
    main()
