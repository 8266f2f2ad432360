"""What makes a readable deck play badly."""

import re
from collections.abc import Iterator

from voicegame.game.rules import LONGEST_FAKE
from voicegame.words.decks.rows import Deck, Problem, quoted

_CROSS_REFERENCE = re.compile(r"(see|same as|cf\.?|variant of|plural of) \S+$", re.I)


def advice(deck: Deck) -> Iterator[Problem]:
    first_places: dict[tuple[str, str], str] = {}
    for card, (place, line) in zip(deck.cards, deck.places, strict=True):
        word, definition, here = card.word.casefold(), card.definition.casefold(), f"{place} {line}"
        causes = []
        if (word, definition) in first_places:
            causes.append(f"repeats {first_places[word, definition]} exactly")
        first_places.setdefault((word, definition), here)
        truths = " ".join(card.truths).casefold()
        if word in truths and re.search(rf"\b{re.escape(word)}\b", truths):
            causes.append("is in its own definition, which gives the truth away")
        if max(map(len, card.truths)) > LONGEST_FAKE:
            causes.append(f"has a definition longer than any fake can be ({LONGEST_FAKE} letters), which gives it away")
        if _CROSS_REFERENCE.match(definition):
            causes.append("is defined only by pointing to another word")
        yield from (Problem(place, line, f"{quoted(card.word)} {cause}", stops_play=False) for cause in causes)
