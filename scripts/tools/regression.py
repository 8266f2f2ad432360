"""The conditional logistic regression by which the judge's weights are fitted."""

import json
from collections import Counter
from pathlib import Path

import numpy as np

from voicegame.hearing import posteriors
from voicegame.hearing.candidates import Kind

SHRINKAGE, SHRINKAGE_OF_A_KIND = 1.0, 30.0  # for evidence scaled to a spread of 1


def fitted(groups, wanted=lambda name: True, expected=lambda kind, name: 0.0, alike=(), shrinkage=SHRINKAGE):
    """Weights by kind. A group is rival (kind, evidence, true) of which at least one is true.

    Each weight is pulled weakly towards what is `expected`, and those of kinds that are `alike` towards each other.
    """
    groups = [group for group in groups if any(true for *_, true in group)]
    rows = [row for group in groups for row in group]
    firsts = np.cumsum([0, *map(len, groups)])[:-1]
    owners = np.repeat(np.arange(len(groups)), [len(group) for group in groups])
    true = np.array([row[2] for row in rows], float)

    def columns(kind, name):
        return [(kind, name), (None, name)] if kind in alike else [(kind, name)]

    used = sorted({(kind, name) for kind, evidence, _ in rows for name in evidence if wanted(name)})
    index = {column: at for at, column in enumerate(dict.fromkeys(each for key in used for each in columns(*key)))}
    design = np.zeros((len(rows), len(index)), np.float32)
    for at, (kind, evidence, _) in enumerate(rows):
        for name in filter(wanted, evidence):
            design[at, [index[column] for column in columns(kind, name)]] = evidence[name]
    values = {name: [evidence[name] for _, evidence, _ in rows if name in evidence] for name in {n for _, n in index}}
    spreads = {name: np.std(each) or 0.3 for name, each in values.items()}
    own = [kind in alike and name != "bias" and (None, name) in index for kind, name in index]
    pull = np.where(own, SHRINKAGE_OF_A_KIND, shrinkage) * [spreads[name] ** 2 for _, name in index]
    prior = np.array([expected(kind, name) for kind, name in index])

    def believing(weights):
        scores = design @ weights
        odds = np.exp(np.maximum(scores - np.maximum.reduceat(scores, firsts)[owners], -60))
        every, right = np.add.reduceat(odds, firsts), np.add.reduceat(odds * true, firsts)
        loss = np.log(every / right).sum() + pull @ (weights - prior) ** 2 / 2
        return odds / every[owners], odds * true / right[owners], loss

    weights = prior.copy()
    for _ in range(30):  # Newton's method, halving any step that does harm
        believed, meant, loss = believing(weights)
        weighted = design * believed[:, None].astype(np.float32)
        means = np.add.reduceat(weighted, firsts)
        curvature = design.T @ weighted - means.T @ means + np.diag(pull)
        step = np.linalg.solve(curvature, design.T @ (meant - believed) - pull * (weights - prior))
        while believing(weights + step)[2] > loss + 1e-6:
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
    for group in posteriors.runs(len(members)):
        evidence = Counter()
        for at in group:
            evidence.update(members[at][1])
        rows.append((Kind.MEMBER, evidence, group == said))
    return rows


def save(weights, name):
    """A line for each kind."""
    text = json.dumps(weights).replace("}, ", "},\n ").replace("}},\n ", "}},\n")
    (Path(posteriors.__file__).parent / name).write_text(text + "\n")
    posteriors.weights.cache_clear()
