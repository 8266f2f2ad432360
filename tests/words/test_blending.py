import random
from collections import Counter

import pytest

from rigs.guessers import edges, evening, tables
from voicegame.words.blending import blended
from voicegame.words.decks.loading import load_cards

WORDINGS = (
    "a hairnet",
    "a net that holds long hair",
    "a little net bag that ladies wore at the back of the head to hold their hair",
)
TERSE = ["a fish", "a hat", "a small dog", "cold soup"]
WORDY = [
    "a kind of flat boat that was used for carrying hay across the marshes in the winter",
    "the last person to leave a wedding, who has to help with stacking all of the chairs",
    "a small brass hook that sailors used to keep their hats from blowing away in a storm",
]


def drawn(fakes, manner=()):
    return Counter(blended("snood", [WORDINGS], fakes, manner, random.Random(seed))[0] for seed in range(100))


def test_the_wording_follows_the_table():
    assert drawn(TERSE)[WORDINGS[0]] > 80 and drawn(WORDY)[WORDINGS[2]] > 80


def test_with_no_fakes_it_follows_what_was_written_before():
    assert drawn([], TERSE)[WORDINGS[0]] > 80 and drawn([], WORDY)[WORDINGS[2]] > 80


def test_the_same_fakes_do_not_always_bring_the_same_wording():
    counts = drawn([*TERSE[:2], "a tool for cutting thick rope", WORDY[0]])
    assert len(counts) == 3 and max(counts.values()) < 80


@pytest.fixture(scope="module")
def rounds():
    return tables("held_out", load_cards(None))


@pytest.mark.parametrize("kind", ["terse", "wordy", "childish", "mixed"])
def test_style_finds_the_truth_far_less_often_than_with_one_wording(rounds, kind):
    """One evening is too few to hold it to the target, which bench_blending measures."""
    rng = random.Random(0)
    played = list(evening(rounds[kind], 4, rng))
    ours = edges(
        (card.word, [*blended(card.word, [card.truths], new, old, rng), *new], [0]) for card, new, old in played
    )
    fixed = edges((card.word, [card.definition, *new], [0]) for card, new, _ in played)
    assert max(ours.values()) < 15 < max(fixed.values())
