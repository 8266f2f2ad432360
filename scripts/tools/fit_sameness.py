"""Fit the weights of sameness on the tuning pairs. Run it after changing a clue, a rule or the thesaurus."""

import json
import random
from pathlib import Path
from unittest.mock import patch

import numpy as np

from rigs.sameness_pairs import equipments, for_tuning
from voicegame.words.sameness import comparing, gist, thesaurus, weighing

# Real slips use words that the thesaurus lacks, so the pairs are also seen with this share of its entries missing.
MISSING = (0, 0.3)
WRONG_MERGES = 0.015  # allowed among near misses that the fit has not seen
WRONG_MERGES_BY_WORDS = 0.01  # without MiniLM, an unfamiliar word is easier to misjudge
FOLDS = 5
SHRINKAGE = 0.5


def looks(pairs, embedder):
    """For each pair, at each share missing: a verdict, or the clues of its left-over words."""
    seen, whole = [], thesaurus._meanings()
    for seed, share in enumerate(MISSING):
        chance = random.Random(seed)
        kept = {entry: meanings for entry, meanings in whole.items() if chance.random() >= share}
        with patch.object(thesaurus, "_meanings", lambda kept=kept: kept):
            gist.read.cache_clear()
            verdicts = [comparing.first_look(pair.a, pair.b, embedder) for pair in pairs]
            seen += [each if isinstance(each, bool) else list(weighing.clues(each, embedder)) for each in verdicts]
    return seen


def chances(weights, clues, owners, count):
    harmless = 1 / (1 + np.exp(-clues @ weights))
    return harmless, np.exp(np.bincount(owners, np.log(harmless), count))


def fit(clues, owners, same):
    """Gradient ascent, with momentum, on the likelihood of the labels."""
    weights, speed = np.zeros(clues.shape[1]), 0
    for _ in range(900):
        harmless, chance = chances(weights, clues, owners, len(same))
        pull = np.where(same, 1, -chance / (1.0001 - chance))[owners] * (1 - harmless)
        speed = 0.9 * speed + (pull @ clues - SHRINKAGE * len(MISSING) * weights) / len(same)
        weights = weights + speed
    return weights


def fitted(pairs, embedder):
    seen = looks(pairs, embedder)
    same = np.array([pair.same for pair in pairs] * len(MISSING))
    words = [(place, clues) for place, each in enumerate(seen) if isinstance(each, list) for clues in each]
    names = list(dict.fromkeys(name for _, clues in words for name in clues))
    owners = np.array([place for place, _ in words])
    clues = np.array([[each.get(name, 0) for name in names] for _, each in words], dtype=float)

    folds, unseen = np.arange(len(same)) % len(pairs) % FOLDS, np.zeros(len(same))
    for fold in range(FOLDS):
        taught = folds[owners] != fold
        _, chance = chances(fit(clues[taught], owners[taught], same), clues, owners, len(same))
        unseen[folds == fold] = chance[folds == fold]
    unseen[[each is False for each in seen]] = 0

    # Pairs of related cards teach the weights, but are too easy to set the threshold by.
    near_miss = ~same & np.array([pair.kind != "cards" for pair in pairs] * len(MISSING))
    threshold = float(np.quantile(unseen[near_miss], 1 - (WRONG_MERGES if embedder else WRONG_MERGES_BY_WORDS)))
    caught, wrong = ((unseen[which] >= threshold).mean() for which in (same, near_miss))
    print(f"{weighing.method(embedder)}: across folds, {caught:.1%} caught, {wrong:.1%} wrongly merged")
    weights = dict(zip(names, fit(clues, owners, same).round(2).tolist(), strict=True))
    return {"threshold": round(threshold, 3), **weights}


if __name__ == "__main__":
    methods = {weighing.method(embedder): fitted(for_tuning(), embedder) for embedder in equipments()}
    Path(weighing.__file__).with_name("weights.json").write_text(json.dumps(methods, indent=1) + "\n")
