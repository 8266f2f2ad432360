"""How sure it is that two wordings mean the same, from what DeBERTa makes of each in the light of the other.

Entailment both ways round is too strict for a table, where one player adds "old" or "wooden", and too lax about one
changed word. So the model's figures and its last state are weighed anew, by weights that
scripts/tools/fit_sameness.py writes.
"""

import json
import math
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from voicegame.language.entailment import Reasoner
from voicegame.words.sameness.pairing import Wordings


@dataclass(frozen=True)
class Weights:
    bar: float  # that the weighted sum of the clues must reach
    one_word_bar: float  # a higher one, for where one word is all the difference
    clues: list[float]


def is_convincing(pair: Wordings, closeness: float, reasoner: Reasoner) -> bool:
    found, weights = clues(pair, closeness, reasoner), _weights()
    if found is None:
        return False
    total = sum(clue * weight for clue, weight in zip(found, weights.clues, strict=True))
    return total >= (weights.one_word_bar if pair.differ_in_one_word else weights.bar)


def clues(pair: Wordings, closeness: float, reasoner: Reasoner) -> list[float] | None:
    """Each is scaled to about 1, since the fit shrinks all weights alike.

    None if the two are too long, or if either contradicts the other, which nothing makes up for.
    """
    longer, shorter = pair.texts
    there = reasoner.infer(longer, shorter)
    if there is None or there.conflicts > 0:
        return None
    back = reasoner.infer(shorter, longer)
    if back is None or back.conflicts > 0:
        return None
    fewer, more = pair.unshared
    return [
        1,
        *sorted((there.follows / 3, back.follows / 3)),
        *sorted((there.conflicts / 3, back.conflicts / 3)),
        4 * closeness,
        math.log1p(fewer),
        math.log1p(more),
        *map(math.log1p, pair.lengths),
        fewer == 0 < more,  # one only adds to the other
        pair.differ_in_one_word,
        2 * pair.one_is_a_verb,
        *((there.state + back.state) / 4).tolist(),
    ]


@cache
def _weights() -> Weights:
    return Weights(**json.loads(files(__package__).joinpath("weights.json").read_bytes()))
