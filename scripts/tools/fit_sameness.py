"""Fit the weights of sameness on the tuning pairs. Run it after changing a clue, the pairs or the model."""

import json
import zlib
from pathlib import Path

import numpy as np

from rigs.sameness_pairs import for_tuning
from voicegame.language.entailment import installed_reasoner
from voicegame.words.sameness import comparing, weighing

FOLDS = 10
SHRINKAGE = 0.4
WRONG_MERGES = 0.015  # allowed among near misses, each judged by a fit that has not seen it
MARGIN = 0.25  # above the highest of those that differ in one word, since processors round differently


def fit(clues, same):
    """Logistic regression, by Newton's method."""
    weights = np.zeros(clues.shape[1])
    for _ in range(12):
        chance = 1 / (1 + np.exp(-clues @ weights))
        curvature = (clues.T * chance * (1 - chance)) @ clues + SHRINKAGE * np.eye(len(weights))
        weights += np.linalg.solve(curvature, clues.T @ (same - chance) - SHRINKAGE * weights)
    return weights


def looked_at(pair, reasoner):
    """The verdict where it is plain, or else the clues; and whether one word is all the difference."""
    look = comparing.first_look(pair.a, pair.b)
    if isinstance(look, bool):
        return look, False
    return weighing.clues(look, comparing.closeness(look), reasoner) or False, look.differ_in_one_word


def unseen_totals(pairs, looks):
    """Each pair's weighted sum, by a fit without it or any pair that shares its first text; and the fit to all."""
    weighed = np.array([isinstance(look, list) for look in looks])
    clues = np.array([look for look in looks if isinstance(look, list)], dtype=float)
    same = np.array([pair.same for pair in pairs])[weighed]
    folds = np.array([zlib.crc32(pair.a.encode()) % FOLDS for pair in pairs])[weighed]
    unseen = np.zeros(len(clues))
    for fold in range(FOLDS):
        unseen[folds == fold] = clues[folds == fold] @ fit(clues[folds != fold], same[folds != fold])
    totals = np.array([100.0 if look is True else -100.0 for look in looks])
    totals[weighed] = unseen
    return totals, fit(clues, same)


def main():
    if not (reasoner := installed_reasoner()):
        raise SystemExit("this needs the meaning extra and `voicegame models fetch minilm deberta`")
    pairs = for_tuning()
    looks, one_word = zip(*(looked_at(pair, reasoner) for pair in pairs), strict=True)
    totals, weights = unseen_totals(pairs, looks)
    kinds, same, one_word = np.array([p.kind for p in pairs]), np.array([p.same for p in pairs]), np.array(one_word)

    near_miss = ~same & (kinds != "cards")  # pairs of related cards are too easy to set a bar by
    bar = np.quantile(totals[near_miss & ~one_word], 1 - WRONG_MERGES)
    one_word_bar = max(bar, totals[near_miss & one_word].max() + MARGIN)
    merged = totals >= np.where(one_word, one_word_bar, bar)
    for label, kind in sorted(set(zip(same, kinds, strict=True)), reverse=True):
        these = merged[(same == label) & (kinds == kind)]
        print(f"{'same' if label else 'different'}, {kind}: {these.sum()} of {len(these)} merged across folds")
    fitted = {"bar": round(bar, 2), "one_word_bar": round(one_word_bar, 2), "clues": weights.round(3).tolist()}
    Path(weighing.__file__).with_name("weights.json").write_text(json.dumps(fitted) + "\n")


if __name__ == "__main__":
    main()
