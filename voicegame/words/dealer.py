"""Drawing words without repeats, and finding house bluffs for them."""

import random
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from voicegame.game.card import Card
from voicegame.words.sameness.comparing import same_definition
from voicegame.words.tidying.rude import is_rude
from voicegame.words.tidying.tidy import tidy

_SENSES_ANNOUNCED = 2
_ENOUGH_TO_BLUFF_FROM = 100  # a smaller deck would give its own answers away


class Dealer:
    def __init__(self, cards: Sequence[Card], spares: Sequence[Card]) -> None:
        """Bluffs come from the cards themselves, whose style matches the truth's, or if those are few from `spares`."""
        self._senses: dict[str, list[Card]] = defaultdict(list)
        for card in cards:
            self._senses[card.word.casefold()].append(card)
        self._bluff_sources = [cards, spares] if len(cards) >= _ENOUGH_TO_BLUFF_FROM else [spares]

    def draw(
        self, rng: random.Random, seen: Collection[str], played: Mapping[str, int], read: set[str], *, family: bool
    ) -> Card | None:
        """A word not `seen` in this game. Words `played` on other evenings return last, the oldest half first.

        One whose truth has been `read` as a house bluff is a last resort: bluffs never repeat, so it would stand out.
        """
        unseen = [word for word in self._senses if word not in seen]
        stale = sorted((word for word in unseen if word in played), key=played.__getitem__)
        half = (len(stale) + 1) // 2
        for words in ([word for word in unseen if word not in played], stale[:half], stale[half:]):
            rng.shuffle(words)
            for avoided in (read, set()):
                for word in words:
                    senses = [card for card in self._senses[word] if _playable(card, family)]
                    if senses and not any(_truth(card) in avoided for card in senses):
                        return _in_one_sense(senses, rng)
        return None

    def bluffs(self, card: Card, count: int, rng: random.Random, taken: Iterable[str], stale: set[str]) -> list[str]:
        """Other words' meanings, of the same part of speech, and like neither each other nor anything `taken`.

        `stale` holds texts that the table has already heard in this game.
        """
        avoid, found = [*taken, *card.other_senses], list[str]()
        for source in self._bluff_sources if count else ():
            fitting = [other for other in source if other.word.casefold() != card.word.casefold()]
            rng.shuffle(fitting)
            fitting.sort(key=lambda other: not _same_part(card, other))
            for other in fitting:
                text = _truth(other)
                if text in stale or not _playable(other, family=True):
                    continue
                if not any(same_definition(text, rival) for rival in avoid + found):
                    found.append(text)
                if len(found) == count:
                    return found
        return found


def _truth(card: Card) -> str:
    return tidy(card.definition, card.word, card.part)


def _playable(card: Card, family: bool) -> bool:
    adult = not card.family or is_rude(f"{card.word}. {card.definition}")
    return not (family and adult) and bool(_truth(card))


def _in_one_sense(senses: list[Card], rng: random.Random) -> Card:
    card = rng.choice(senses)
    truth = _truth(card)
    # A card's other senses may be of any part of speech.
    others = dict.fromkeys([*(tidy(text, card.word) for text in card.other_senses), *map(_truth, senses)])
    announced = [text for text in others if text and text != truth and not same_definition(text, truth)]
    return replace(card, definition=truth, other_senses=tuple(announced[:_SENSES_ANNOUNCED]))


def _same_part(card: Card, other: Card) -> bool:
    if card.part and other.part:
        return card.part == other.part
    return _apparent_part(card) == _apparent_part(other)


def _apparent_part(card: Card) -> str:
    opening = card.definition.casefold().partition(" ")[0]
    return {"to": "verb", "a": "noun", "an": "noun", "the": "noun"}.get(opening, "")
