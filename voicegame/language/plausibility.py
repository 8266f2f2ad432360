"""How like table talk a string of words is, which helps to choose among a recogniser's guesses."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from voicegame.first_names import first_names
from voicegame.game.player import Player
from voicegame.language.examples import CAST, examples
from voicegame.language.slots import NAME, NUMBER, PLACE, Parsed, parse
from voicegame.plain import folded

_DISCOUNT, _UNSEEN = 0.75, 0.1  # counts
_ONE_OF_FIVE = math.log(1 / 5)  # names or numbers


class Bigrams:
    """With absolute discounting."""

    def __init__(self) -> None:
        names = {name.lower(): name for name in CAST}
        texts = [("^", *parse(text, names).tokens, "$") for _, text in examples()]
        self._words = Counter(token for text in texts for token in text)
        self._pairs = Counter(pair for text in texts for pair in pairwise(text))
        self._followers, self._total = Counter(first for first, _ in self._pairs), self._words.total()

    def log_probability(self, said: Parsed, players: Sequence[Player]) -> float:
        """A name that nobody is known to have costs as much as any unseen word: "I'm still full", not "Stilphill"."""
        slots = sum(token in (NAME, NUMBER, PLACE) for token in said.tokens)
        strangers = set(said.names) - {player.name for player in players}
        unheard_of = sum(folded(name) not in first_names() for name in strangers)
        pairs = sum(math.log(self._after(*pair)) for pair in pairwise(("^", *said.tokens, "$")))
        return pairs + slots * _ONE_OF_FIVE + unheard_of * math.log(_UNSEEN / self._total)

    def _after(self, first: str, second: str) -> float:
        alone = (self._words[second] + _UNSEEN) / self._total
        if not self._words[first]:
            return alone
        kept = max(self._pairs[first, second] - _DISCOUNT, 0)
        return (kept + _DISCOUNT * self._followers[first] * alone) / self._words[first]


@cache
def bigrams() -> Bigrams:
    return Bigrams()
