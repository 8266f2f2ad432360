"""How likely each intent is for a text: a small network over its words and, where MiniLM is installed, its meaning.

scripts/tools/fit_intents.py fits the weights to the wordings in examples/.
"""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from voicegame.language.embedding import Embedder, installed_embedder
from voicegame.language.slots import NAME, NUMBER, PLACE

WEIGHTS = "intents.npz"
_STAND_INS = {NAME: "john", NUMBER: "three", PLACE: "third"}
_STEM = 4  # letters


def clues(tokens: Sequence[str]) -> set[str]:
    """Words and pairs, since MiniLM is all but blind to "not", to order and to who is being spoken to.

    Runs of three letters survive a mishearing or a typing slip.
    """
    marked = ["^", *tokens, "$"]
    pairs = {f"{one} {other}" for one, other in pairwise(marked)}
    stems = {f"{token[:_STEM]}-" for token in tokens if len(token) > _STEM}
    letters = {
        f"<{f' {token} '[at : at + 3]}" for token in tokens if token not in _STAND_INS for at in range(len(token))
    }
    return {*tokens, *pairs, *stems, *letters, f"{min(len(tokens), 9)} words"}


def meaning(tokens: Sequence[str], embedder: Embedder) -> NDArray[np.float32]:
    return embedder.vector(" ".join(_STAND_INS.get(token, token) for token in tokens))


class Classifier:
    def __init__(self, embedder: Embedder | None) -> None:
        with (files(__package__) / WEIGHTS).open("rb") as file, np.load(file) as saved:
            self.intents: list[str] = saved["intents"].item().decode().splitlines()
            self.ordinary_words = frozenset(saved["ordinary words"].item().decode().splitlines())
            self._rows = {clue: row for row, clue in enumerate(saved["clues"].item().decode().splitlines())}
            prefix = "both " if embedder else "words "
            self._weights = {key.removeprefix(prefix): saved[key] for key in saved if key.startswith(prefix)}
        self._embedder = embedder

    def beliefs(self, tokens: Sequence[str]) -> dict[str, float]:
        weights = self._weights
        rows = sorted(self._rows[clue] for clue in clues(tokens) if clue in self._rows)
        hidden = weights["clues"][rows].sum(axis=0, dtype=np.float32) * weights["step"] + weights["hidden bias"]
        if self._embedder:
            hidden += meaning(tokens, self._embedder) @ weights["meaning"]
        scores = hidden.clip(0) @ weights["out"] + weights["out bias"]
        odds = np.exp(scores - scores.max())
        return dict(zip(self.intents, (odds / odds.sum()).tolist(), strict=True))


@cache
def classifier() -> Classifier:
    return Classifier(installed_embedder())
