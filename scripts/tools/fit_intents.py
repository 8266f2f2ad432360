"""Fit the weights that take free wording to an intent. Run it after changing the examples, the slots or the clues.

Each example is learnt as written, and as Whisper hears it from a synthetic voice in a room. There are two networks:
one has the words and MiniLM's vector, and the other, which is all that an install without MiniLM has, only the words.
"""

import argparse
import difflib
import os
import re
import tempfile
from collections import Counter
from functools import partial
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the commands do, before numpy loads

import numpy as np

from rigs.intent_lessons import crowd, digest, misheard
from rigs.places import SHARED
from rigs.spoken_wordings import PLAYERS
from scripts.tools.network import fitted
from voicegame.first_names import first_names
from voicegame.language import classifier
from voicegame.language.embedding import installed_embedder
from voicegame.language.examples import examples
from voicegame.language.meanings import FAKE, TALK
from voicegame.language.slots import NAME, parse
from voicegame.language.strangers import is_a_name
from voicegame.plain import folded
from voicegame.words.decks.loading import load_cards

STILL_ITSELF = 0.72  # the likeness of a mishearing to what was said, below which it would teach nonsense
MISHEARINGS = 2  # of each example
SCRAPS = 1500
LEAST_SEEN = 4  # times, for a clue to get weights
FILLERS = ("um", "oh", "okay", "right", "well", "so", "er", "sorry"), ("please", "then", "thanks", "now", "love")
tokens_of = partial(parse, names={folded(player.name): player.name for player in PLAYERS})


def lessons(written, heard, ordinary):
    """Pairs of an intent and tokens. Fillers go on talk as often as on requests, so that they are no clue."""
    random = np.random.default_rng(0)
    for (intent, text), transcripts in zip(written, heard, strict=True):
        tokens = tokens_of(text).tokens
        theirs = [each for each in dict.fromkeys(tokens_of(each).tokens for each in transcripts) if each != tokens]
        theirs = [each for each in theirs if intent == TALK or likeness(tokens, each) > STILL_ITSELF]
        yield from (
            (intent, each) for each in [tokens, *theirs[:MISHEARINGS], *[tokens] * MISHEARINGS][: 1 + MISHEARINGS]
        )
        if (among_strangers := tokens_of(text, stranger=partial(is_a_name, ordinary=ordinary)).tokens) != tokens:
            yield from [(intent, among_strangers)] * (intent != FAKE)
        if intent != FAKE and len(tokens) > 1 and random.random() < 0.3:
            before, after = ((str(random.choice(words)),) for words in FILLERS)
            yield intent, before + tokens if random.random() < 0.6 else tokens + after


def addressed_by_name(texts):
    """A name with a scrap of any sentence before or after it. Otherwise anything unfamiliar passes for a vote."""
    random = np.random.default_rng(0)
    for at in random.permutation(len(texts))[:SCRAPS]:
        scrap = tokens_of(texts[at]).tokens[: random.integers(2, 6)]
        if not any(token[0] == "<" for token in scrap):
            yield TALK, (NAME, *scrap) if random.random() < 2 / 3 else (*scrap, NAME)


def likeness(tokens, others):
    """Nothing, if a name or a number was lost or gained."""
    same_slots = [token[0] == "<" for token in tokens].count(True) == [token[0] == "<" for token in others].count(True)
    return same_slots * difflib.SequenceMatcher(None, " ".join(tokens), " ".join(others)).ratio()


def ordinary_words(texts):
    """Those that are seen without a capital, or are nobody's name."""
    words = {word for text in texts for word in re.findall(r"[A-Za-z][a-z']*", text)}
    return {folded(word) for word in words if word.islower() or folded(word.removesuffix("'s")) not in first_names()}


def saved(taught, ordinary):
    intents = sorted({intent for intent, _ in taught})
    clues = [classifier.clues(tokens) for _, tokens in taught]
    kept = sorted(clue for clue, seen in Counter(clue for each in clues for clue in each).items() if seen >= LEAST_SEEN)
    index = {clue: row for row, clue in enumerate(kept)}
    rows = [np.array(sorted(index[clue] for clue in each if clue in index)) for each in clues]
    labels = np.array([intents.index(intent) for intent, _ in taught])
    vectors = {tokens: classifier.meaning(tokens, installed_embedder()) for tokens in {tokens for _, tokens in taught}}
    meanings = np.stack([vectors[tokens] for _, tokens in taught])
    lists = {"intents": intents, "clues": kept, "ordinary words": sorted(ordinary), "examples": [digest()]}
    arrays = {name: np.array("\n".join(items).encode()) for name, items in lists.items()}
    for prefix, dense in (("both", meanings), ("words", meanings[:, :0])):
        weights = fitted(rows, dense, labels, len(kept))
        weights["step"] = np.abs(weights["clues"]).max() / 31  # coarse steps, which compress well and cost nothing
        weights["clues"] = np.round(weights["clues"] / weights["step"]).astype(np.int8)
        arrays |= {f"{prefix} {name}": each for name, each in weights.items()}
    return arrays


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", nargs="?", type=Path, default=SHARED, help="with intents/ and voices/ in it")
    parser.add_argument("--cache", type=Path, default=Path(tempfile.gettempdir()) / "misheard.jsonl")
    arguments = parser.parse_args()
    written = [*examples(), *crowd(arguments.folder / "intents", held_out=False)]
    spoken, fakes = ([each for each in written if (each[0] == FAKE) == fake] for fake in (False, True))
    cards = [(FAKE, card.definition) for card in load_cards(None)]
    heard = misheard(spoken, arguments.folder / "voices", arguments.cache)
    fakes += cards[::4]
    ordinary = ordinary_words(text for _, text in [*examples(), *cards])
    taught = [*lessons(spoken, heard, ordinary), *lessons(fakes, [[text] for _, text in fakes], ordinary)]
    taught += addressed_by_name([text for intent, text in written if intent in (TALK, FAKE)])
    np.savez_compressed(Path(classifier.__file__).with_name(classifier.WEIGHTS), **saved(taught, ordinary))
    print(f"{len(written)} wordings, {len(taught)} lessons")


if __name__ == "__main__":
    main()
