"""Fit the judge's weights. Run it after changing a witness, its evidence or the segmenter.

Scenes made of the recordings go through the real segmenter and witnesses. The weights are those of a conditional
logistic regression on the candidates, with a weak pull towards zero and towards those of the other kinds.
"""

import argparse
import json
import os
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the commands do, before numpy loads

import numpy as np

from rigs.judge_lessons import lessons
from rigs.places import SHARED
from voicegame.audio.echo import Echo
from voicegame.audio.segmenter import Segmenter
from voicegame.cli.ears import loading_whisper, open_detector, open_vosk
from voicegame.hearing import judge
from voicegame.hearing.candidates import Kind
from voicegame.hearing.endpointer import Endpointer
from voicegame.hearing.listener import AtOnce, Listener
from voicegame.hearing.second_opinion import SecondOpinion
from voicegame.hearing.sphinx import Sphinx
from voicegame.language.heard import Newcomer

SHRINKAGE, SHRINKAGE_OF_A_KIND = 1.0, 30.0  # for evidence scaled to a spread of 1
ALIKE = {Kind.NAME, Kind.ANSWER, Kind.UNASKED}
TALK = 5  # times that a sound addressed to nobody counts, since an evening has far more of them than the lessons
# Vosk's weight starts here, and stays here if there is no English model to fit it on. It doubles the odds at most.
VOSK = 0.7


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
        super().__init__(Sphinx(), cheap)
        self.examples, self._turns = [], scene.turns

    def weigh(self, segment, vocabulary, setting):
        overlaps = [(min(segment.end, turn.end) - max(segment.start, turn.start), turn) for turn in self._turns]
        overlap, turn = max(overlaps, key=lambda pair: pair[0], default=(0, None))
        if overlap > 0 and overlap < (0.5 if turn.values else 0.8) * (length := turn.end - turn.start) and length < 2.4:
            return judge.Verdict()  # a scrap of an answer is no answer, and a scrap of "Dan wrote that" may be one
        said = set(turn.values) if overlap > 0 else set()
        self.examples.append(example := Example(setting, overlap > 0, [], []))
        if segment.end - segment.start > judge._LONGEST_PHRASE:
            return judge.Verdict()
        example.candidates = self.candidates(segment, vocabulary, setting)
        SecondOpinion(Unrationed()).testify(segment, vocabulary, example.candidates)
        several = len(said) > 1 and any(each.kind is Kind.RUN for each in example.candidates)
        for each in example.candidates:
            meant = Newcomer("") in said if each.kind is Kind.STRANGER else vocabulary.phrases.get(each.phrase) in said
            by_kind = {Kind.NONE: not said, Kind.RUN: several, Kind.MEMBER: meant}
            example.true.append(by_kind.get(each.kind, meant and not several))
        whole = bool(said) and segment.end > turn.end - 0.2
        return judge.Verdict(tuple(example.candidates[:1]) if said else (), certain=whole)


@cache
def english_vosk():
    vosk = open_vosk(None, None)
    return [vosk] if vosk and vosk.knows_english else []


def examples(folder, seed):
    """Vosk hears every other seed, since the weights must serve without it too."""
    noted = []
    for scene, vocabulary in lessons(folder, seed):
        clerk = Clerk(scene, english_vosk() if seed % 2 else [])
        listener = Listener(Echo(scene.barge_in), Endpointer(Segmenter(open_detector(print)), clerk, None), AtOnce())
        for block in scene.blocks():
            listener.feed(block, vocabulary)
        noted += clerk.examples
    return noted


def fitted(groups, wanted=lambda name: True):
    """Weights by kind. A group is rival (kind, evidence, true) of which at least one is true."""
    groups = [group for group in groups if any(true for *_, true in group)]
    rows = [row for group in groups for row in group]
    firsts = np.cumsum([0, *map(len, groups)])[:-1]
    owners = np.repeat(np.arange(len(groups)), [len(group) for group in groups])
    true = np.array([row[2] for row in rows], float)

    def columns(kind, name):
        return [(kind, name), (None, name)] if kind in ALIKE else [(kind, name)]

    used = sorted({(kind, name) for kind, evidence, _ in rows for name in evidence if wanted(name)})
    index = {column: at for at, column in enumerate(dict.fromkeys(each for key in used for each in columns(*key)))}
    design = np.zeros((len(rows), len(index)), np.float32)
    for at, (kind, evidence, _) in enumerate(rows):
        for name in filter(wanted, evidence):
            design[at, [index[column] for column in columns(kind, name)]] = evidence[name]
    values = {name: [evidence[name] for _, evidence, _ in rows if name in evidence] for name in {n for _, n in index}}
    spreads = {name: np.std(each) or 0.3 for name, each in values.items()}
    own = [kind in ALIKE and name != "bias" and (None, name) in index for kind, name in index]
    pull = np.where(own, SHRINKAGE_OF_A_KIND, SHRINKAGE) * [spreads[name] ** 2 for _, name in index]
    prior = np.array([VOSK * (name == "vosk" and kind not in ALIKE) for kind, name in index])

    def posteriors(weights):
        scores = design @ weights
        odds = np.exp(np.maximum(scores - np.maximum.reduceat(scores, firsts)[owners], -60))
        every, right = np.add.reduceat(odds, firsts), np.add.reduceat(odds * true, firsts)
        loss = np.log(every / right).sum() + pull @ (weights - prior) ** 2 / 2
        return odds / every[owners], odds * true / right[owners], loss

    weights = prior.copy()
    for _ in range(30):  # Newton's method, halving any step that does harm
        believed, meant, loss = posteriors(weights)
        weighted = design * believed[:, None].astype(np.float32)
        means = np.add.reduceat(weighted, firsts)
        curvature = design.T @ weighted - means.T @ means + np.diag(pull)
        step = np.linalg.solve(curvature, design.T @ (meant - believed) - pull * (weights - prior))
        while posteriors(weights + step)[2] > loss + 1e-6:
            step /= 2
        weights += step
    print(f"{len(groups)} utterances, {len(index)} weights, loss {loss / len(groups):.3f} each")
    by_kind = {}
    for kind, name in used:
        by_kind.setdefault(kind, {})[name] = round(sum(float(weights[index[c]]) for c in columns(kind, name)), 3)
    return by_kind


def together(members):
    """Each pair and three as one candidate, with the sum of its members' evidence."""
    said, rows = tuple(at for at, (*_, true) in enumerate(members) if true), []
    for group in judge.runs(len(members)):
        evidence = Counter()
        for at in group:
            evidence.update(members[at][1])
        rows.append((Kind.MEMBER, evidence, group == said))
    return rows


def all_weights(noted):
    rivals, members = [], []
    for example in noted:
        rows = [(each.kind, each.evidence, true) for each, true in zip(example.candidates, example.true, strict=True)]
        rivals += [[row for row in rows if row[0] is not Kind.MEMBER]] * (1 if example.addressed else TALK)
        if any(kind is Kind.RUN and true for kind, _, true in rows):
            members.append(together([row for row in rows if row[0] is Kind.MEMBER]))
    weights = {
        "sound": fitted(
            [[(Kind.NONE, {}, not each.addressed), ("addressed", each.setting, each.addressed)] for each in noted]
        ),
        "cheap": fitted(rivals + members, lambda name: not name.startswith("whisper")),
        "all": fitted(rivals + members),
    }
    for stage in ("cheap", "all"):
        for kind in (Kind.NAME, Kind.ANSWER, Kind.UNASKED, Kind.MEMBER):
            weights[stage][kind].setdefault("vosk", VOSK)
    return weights


def save(weights):
    """A line for each kind."""
    text = json.dumps(weights).replace("}, ", "},\n ").replace("}},\n ", "}},\n")
    Path(judge.__file__).with_name("judge.json").write_text(text + "\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", nargs="?", type=Path, default=SHARED / "voices", help="recordings and a manifest")
    parser.add_argument("--seeds", type=int, default=4, help="times that the recordings are used, in other scenes")
    arguments = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        noted = [
            each for some in pool.map(partial(examples, arguments.folder), range(arguments.seeds)) for each in some
        ]
    save(all_weights(noted))


if __name__ == "__main__":
    main()
