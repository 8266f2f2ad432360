"""How likely each intent is for a text: by small networks over its words and, where MiniLM is installed, its meaning.

scripts/tools/fit_intents.py fits the weights to the wordings in examples/.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from voicegame.language.embedding import Embedder, installed_embedder
from voicegame.language.slots import NAME, NUMBER, PLACE

Floats = NDArray[np.float32]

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


def meaning(tokens: Sequence[str], embedder: Embedder) -> Floats:
    return embedder.vector(" ".join(_STAND_INS.get(token, token) for token in tokens))


class Classifier:
    def __init__(self, embedder: Embedder | None) -> None:
        with (files(__package__) / WEIGHTS).open("rb") as file, np.load(file) as saved:
            self.intents: list[str] = saved["intents"].item().decode().splitlines()
            self.ordinary_words = frozenset(saved["ordinary words"].item().decode().splitlines())
            self._rows = {clue: row for row, clue in enumerate(saved["clues"].item().decode().splitlines())}
            self._networks = [
                {key.removeprefix(prefix): saved[key] for key in saved if key.startswith(prefix)}
                for prefix in (("words ", "both ") if embedder else ("words ",))
            ]
        self._embedder = embedder

    def beliefs(self, tokens: Sequence[str]) -> dict[str, float]:
        """The two networks err differently, so their mean is better than either."""
        rows = sorted(self._rows[clue] for clue in clues(tokens) if clue in self._rows)
        scores = np.mean([self._scores(weights, rows, tokens) for weights in self._networks], axis=0)
        odds = np.exp(scores - scores.max())
        return dict(zip(self.intents, (odds / odds.sum()).tolist(), strict=True))

    def _scores(self, weights: Mapping[str, Floats], rows: list[int], tokens: Sequence[str]) -> Floats:
        hidden = weights["clues"][rows].sum(axis=0, dtype=np.float32) * weights["step"] + weights["hidden bias"]
        if self._embedder and len(weights["meaning"]):
            hidden += meaning(tokens, self._embedder) @ weights["meaning"]
        return np.asarray(hidden.clip(0) @ weights["out"] + weights["out bias"])


@cache
def classifier() -> Classifier:
    return Classifier(installed_embedder())
