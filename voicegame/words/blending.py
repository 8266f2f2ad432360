"""Choosing the wordings of the truth and the house bluffs, so that style does not set them apart from the fakes.

Each is drawn by lot. The odds begin as how like the table's own writing a wording is. They are then evened out, so that
being the longest, the plainest or the most ordinary slip of the reading is as likely for it as for any other.
"""

import math
import random
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from statistics import fmean, median
from typing import NamedTuple

from voicegame.plain import folded
from voicegame.words.tidying.spelling import spellings, uses

_REMEMBERED = 12  # of the table's earlier fakes
_RAREST = 100  # uses, for a word that is not a common one
_SHARPNESS = 1.0
_EVENNESS, _STEPS = 12.0, 40


class Style(NamedTuple):
    """Each is scaled so that 1 is a difference that a listener would notice."""

    words: float
    letters: float
    rarity: float
    commas: float
    likeness: float  # to the word in play


def blended(
    word: str, options: Sequence[Sequence[str]], fakes: Sequence[str], manner: Sequence[str], rng: random.Random
) -> list[str]:
    """One wording for each of `options`, to be read among `fakes`. `manner` is what the table wrote before."""
    read = [_style(fake, word) for fake in fakes]
    models = read + [_style(text, word) for text in manner[-_REMEMBERED:]]
    chosen: list[str] = []
    for wordings in reversed(options):  # the first goes last, when all that it will be read with is known
        texts = list(dict.fromkeys([*wordings, *(text.replace(", ", " ") for text in wordings if _one_pause(text))]))
        styles = [_style(text, word) for text in texts]
        odds = _likeness_to(models, styles)
        (at,) = rng.choices(range(len(texts)), _evened(odds, styles, read) if len(chosen) + 1 == len(options) else odds)
        chosen.insert(0, texts[at])
        read.append(styles[at])
    return chosen


def _one_pause(text: str) -> bool:
    return False


def _style(text: str, word: str) -> Style:
    words, target = folded(text).split() or [""], folded(word)
    rarest = min(max(_RAREST, *map(uses, spellings(each))) for each in words)
    likeness = max(SequenceMatcher(None, target, each).ratio() for each in words)
    return Style(
        math.log(len(words)) / 0.4,
        math.log(len(text)) / 0.4,
        -math.log10(rarest) / 1.0,
        text.count(",") / 1.0,
        likeness / 0.4,
    )


def _likeness_to(models: Sequence[Style], styles: Sequence[Style]) -> list[float]:
    """Each model shares out one vote among the styles, most of it to the nearest."""
    votes = [_shares([-_SHARPNESS * math.dist(model, style) ** 2 / 2 for style in styles]) for model in models]
    return [fmean(column) for column in zip(*votes, strict=True)] or [1 / len(styles)] * len(styles)


def _evened(odds: list[float], styles: Sequence[Style], others: Sequence[Style]) -> list[float]:
    """The nearest odds under which each way of standing out comes up once in as many times as there are slips."""
    ways = list(zip(*(list(_standing_out(style, others)) for style in styles), strict=True))
    start = logs = [math.log(max(each, 1e-9)) for each in odds]
    for _ in range(_STEPS):
        shares = _shares(logs)
        excess = [sum(s * w for s, w in zip(shares, way, strict=True)) - 1 / (len(others) + 1) for way in ways]
        pull = [sum(e * way[at] for e, way in zip(excess, ways, strict=True)) for at in range(len(styles))]
        step = 1 / (1 + _EVENNESS)
        logs = [
            log + step * (first - _EVENNESS * each - log) for log, first, each in zip(logs, start, pull, strict=True)
        ]
    return _shares(logs)


def _standing_out(style: Style, others: Sequence[Style]) -> Iterator[float]:
    """For each measure, the chance of being picked as the highest, as the lowest, and as the most middling."""
    for values in zip(style, *others, strict=True):
        middle = median(values)
        for marks in (values, [-value for value in values], [-abs(value - middle) for value in values]):
            yield (marks[0] == max(marks)) / marks.count(max(marks))


def _shares(logs: Sequence[float]) -> list[float]:
    odds = [math.exp(log - max(logs)) for log in logs]
    return [each / sum(odds) for each in odds]
