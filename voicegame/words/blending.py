"""Choosing the wordings of the truth and the house bluffs, so that style does not set them apart from the fakes.

Each is drawn by lot. Its odds hang on how like the table's writing it is, and on how it would stand among the other
slips: always taking the nearest would make it the most middling, which is a tell as well. scripts/tools/fit_blending.py
fits the weights.
"""

import json
import math
import random
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import cache, lru_cache
from importlib.resources import files
from statistics import fmean
from typing import NamedTuple

from voicegame.plain import folded
from voicegame.words.tidying.spelling import spellings, uses

WEIGHTS = "blending.json"

_REMEMBERED = 16  # of the table's fakes
_NEAT = 7  # words
_RAREST = 100  # uses, for a word that is not a common one
_LEAST_SPREAD, _FAR = 0.35, 4.0  # the first in a style's units, and the second in spreads


class Style(NamedTuple):
    """Each is scaled so that 1 is about the difference that a listener would notice."""

    words: float
    letters: float
    untidiness: float  # how far it is from the length that people expect of a definition
    rarest: float
    rarity: float
    commas: float
    echo: float  # of a piece of the word in play
    likeness: float  # to that word as a whole


def blended(
    word: str, options: Sequence[Sequence[str]], fakes: Sequence[str], manner: Sequence[str], rng: random.Random
) -> list[str]:
    """One wording for each of `options`, to be read among `fakes`. `manner` is what the table wrote before."""
    chosen: dict[int, str] = {}
    for at in rng.sample(range(len(options)), len(options)):  # so that the truth is chosen just as a bluff is
        found = clues(word, options[at], [*fakes, *chosen.values()], [*manner, *fakes])
        scores = [sum(_weights()[name] * value for name, value in each.items()) for each in found]
        (chosen[at],) = rng.choices(options[at], _shares(scores))
    return [chosen[at] for at in range(len(options))]


def clues(word: str, wordings: Sequence[str], others: Sequence[str], models: Sequence[str]) -> list[dict[str, float]]:
    """For each wording, if it were read with `others` at a table that writes like `models`, the latest last."""
    models = models[-_REMEMBERED:]
    styles, read, table = ([_style(text, word) for text in texts] for texts in (wordings, others, models or wordings))
    # Each model shares out one vote among the wordings, most of it to the nearest.
    votes = [_shares([-(math.dist(model, style) ** 2) / 2 for style in styles]) for model in table]
    found = [
        {"votes": math.log(fmean(each) + 0.01), **dict(_standing(style, read)), **dict(_straying(style, table))}
        for style, each in zip(styles, zip(*votes, strict=True), strict=True)
    ]
    # Where all write to one length a wording can hardly be too near it, and where they vary it can.
    sameness = math.exp(-_spread([style.letters for style in table]) / _LEAST_SPREAD / 2) - 0.5
    return [each | {f"{name}, if alike": 2 * sameness * value for name, value in each.items()} for each in found]


@lru_cache(maxsize=256)
def _style(text: str, word: str) -> Style:
    said = folded(text)
    words = said.split() or [""]
    rarities = [-math.log10(max(_RAREST, *map(uses, spellings(each)))) for each in words]
    matcher = SequenceMatcher(None, folded(word), said, autojunk=False)
    return Style(
        words=math.sqrt(len(words)) / 0.5,
        letters=math.sqrt(len(said)) / 1.2,
        untidiness=abs(len(words) - _NEAT) / 8,
        rarest=max(rarities),
        rarity=fmean(rarities) / 0.8,
        commas=text.count(","),
        echo=matcher.find_longest_match().size / 2,
        likeness=matcher.ratio() / 0.3,
    )


def _standing(style: Style, others: Sequence[Style]) -> Iterator[tuple[str, float]]:
    """The chances of being picked by somebody who goes for an extreme, or for the middle."""
    for name, values in zip(Style._fields, zip(style, *others, strict=True), strict=True):
        middle = fmean(values)
        off = [abs(value - middle) for value in values]
        ways = {"most": values, "least": [-each for each in values], "oddest": off, "usual": [-each for each in off]}
        yield from (
            (f"{way} {name}", (marks[0] == max(marks)) / marks.count(max(marks))) for way, marks in ways.items()
        )


def _straying(style: Style, table: Sequence[Style]) -> Iterator[tuple[str, float]]:
    for name, value, theirs in zip(Style._fields, style, zip(*table, strict=True), strict=True):
        spreads = (value - fmean(theirs)) / math.hypot(_spread(theirs), _LEAST_SPREAD)
        yield f"above in {name}", min(max(spreads, 0.0), _FAR)
        yield f"below in {name}", min(max(-spreads, 0.0), _FAR)


def _spread(values: Sequence[float]) -> float:
    return math.dist(values, [fmean(values)] * len(values)) / math.sqrt(len(values))


def _shares(scores: Sequence[float]) -> list[float]:
    odds = [math.exp(score - max(scores)) for score in scores]
    return [each / sum(odds) for each in odds]


@cache
def _weights() -> dict[str, float]:
    weights: dict[str, float] = json.loads((files(__package__) / WEIGHTS).read_text(encoding="utf-8"))
    return weights
