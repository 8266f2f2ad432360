"""Fit the odds by which a wording is drawn, so that no guesser who goes by style beats chance at any tuning table.

Run it after changing the clues or many cards. A reward for even odds keeps the choice from being a tell itself.
"""

import argparse
import json
import random
from functools import partial
from pathlib import Path

import numpy as np

from rigs.guessers import MEASURES, evening, guesses, lent, tables
from voicegame.words import blending
from voicegame.words.decks.loading import load_cards

EVENINGS = 2  # at each table and size
MOST_WORDINGS = 8
# Tables that are more uniform, or more divided, than those that were written.
MADE_UP = [
    *((length,) * 4 for length in (10, 14, 20, 30, 45, 65, 85, 105, 125)),
    (12, 20, 70, 90), (15, 30, 45, 80), (20, 20, 25, 75), (10, 14, 20, 30), (40, 70, 90, 120),
]  # fmt: skip
PUN_FROM = 12  # texts, of which the one most like the word stands in for a play on it
BELOW_CHANCE = 0.25  # how much that counts: it rules one slip out, where a tell picks one
TOO_MUCH = 0.04  # above chance, from where the cost rises steeply
EVENNESS, SMALLNESS = 0.012, 0.0002
STEPS, RATE = 600, 0.04


def made_up_table(cards, lengths, rng, puns):
    """Other cards' bluffs, from four players who each keep to about so many letters."""
    texts = [text for card in rng.sample(cards, 600) for bluff in card.bluffs for text in bluff]
    habits = [[text for text in texts if abs(len(text) - length) <= 2 + length / 7] for length in lengths]

    def fake(word, habit):
        tried = rng.choices(habit, k=PUN_FROM if rng.random() < puns else 1)
        return max(tried, key=lambda text: MEASURES["letter pairs shared with the word"](word, text))

    return [(card, [fake(card.word, habit) for habit in habits]) for card in rng.sample(cards, 60)]


def lessons(rounds, rng, *, of_bluffs):
    """For each reading and wording: its clues, how far it puts each guesser above chance, and whether it exists."""
    rows = []
    for writers in (2, 3, 4, 4) * EVENINGS:
        for card, written, earlier in evening(rounds(), writers, rng):
            texts = rng.choice(card.bluffs) if of_bluffs else card.truths
            found = blending.clues(card.word, texts, written, earlier + written)
            wins = [[chances[0] for _, chances in guesses(card.word, [text, *written])] for text in texts]
            arrays = [list(each.values()) for each in found], np.array(wins) - 1 / (writers + 1), [[1]] * len(wins)
            rows.append([np.pad(each, ((0, MOST_WORDINGS - len(wins)), (0, 0))) for each in arrays])
    return list(found[0]), [np.stack(column) for column in zip(*rows, strict=True)]


def gradient(weights, clues, edges, exists):
    scores = clues @ weights
    odds = np.exp(scores - scores.max(axis=1, keepdims=True)) * exists[..., 0]
    odds /= odds.sum(axis=1, keepdims=True)
    edge = np.einsum("rw,rwg->g", odds, edges) / len(odds)
    cost = edges @ (2 * edge * np.where(edge > 0, 1 + (edge / TOO_MUCH) ** 2, BELOW_CHANCE)) + EVENNESS * np.log(
        odds + 1e-9
    )
    pull = odds * (cost - (odds * cost).sum(axis=1, keepdims=True))
    return np.einsum("rw,rwc->c", pull, clues) / len(odds)


def fitted(taught):
    """By Adam."""
    weights, speed, size = np.zeros((3, taught[0][0].shape[-1]))
    for step in range(1, STEPS + 1):
        slope = np.mean([gradient(weights, *each) for each in taught], axis=0) + SMALLNESS * weights
        speed, size = 0.9 * speed + 0.1 * slope, 0.99 * size + 0.01 * slope**2
        weights = weights - RATE * speed / (1 - 0.9**step) / (np.sqrt(size / (1 - 0.99**step)) + 1e-9)
    return weights


def sources(cards, rng):
    for rounds in tables("tuning", cards).values():
        yield rounds.copy
        yield partial(lent, rounds, cards, rng)
    yield from (partial(made_up_table, cards, lengths, rng, puns=0) for lengths in MADE_UP)
    yield from (partial(made_up_table, cards, lengths, rng, puns=0.4) for lengths in MADE_UP[1::2])


def main():
    argparse.ArgumentParser(description=__doc__).parse_args()
    rng = random.Random(0)
    cards = load_cards(None)
    truths = [lessons(rounds, rng, of_bluffs=False) for rounds in sources(cards, rng)]
    bluffs = [lessons(rounds.copy, rng, of_bluffs=True) for rounds in tables("tuning", cards).values()]
    names, taught = zip(*truths, *bluffs, strict=True)
    weights = dict(zip(names[0], fitted(taught).round(3).tolist(), strict=True))
    Path(blending.__file__).with_name(blending.WEIGHTS).write_text(json.dumps(weights, indent=1) + "\n")


if __name__ == "__main__":
    main()
