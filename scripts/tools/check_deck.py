"""Check each card of the built-in deck against WordNet and GCIDE, and list the cards in doubt.

Needs Debian's wordnet-base and dict-gcide, wordfreq, and the minilm model. Exits with 1 if a card breaks a rule.
A meaning in doubt is listed beside the nearest sense for somebody to read, as plain words can be far from Webster's.
"""

import argparse
import random
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

from rigs.card_faults import in_its_part, rude_faults, source_faults, style_faults, wording_faults
from rigs.dictionaries import GCIDE, WORDNET, Dictionaries, Sense
from voicegame.game.card import Card
from voicegame.words.decks.loading import load_cards

COMMONEST = 2.7  # Zipf
AGREEMENT = 0.35  # the least MiniLM cosine with a sense in the dictionaries
TOO_NEAR = 0.6  # the same, for a bluff

Closeness = Callable[[str, str], float]


def agreement(definition: str, senses: list[Sense], closeness: Closeness) -> tuple[float, str]:
    """With the nearest sense, or the nearest opening clause of one."""
    texts = {text for sense in senses for text in (sense.text[:300], re.split("[.;]", sense.text)[0]) if text}
    return max(((closeness(definition, text), text) for text in texts), default=(0.0, "none has its part of speech"))


def other_doubts(card: Card, senses: list[Sense], closeness: Closeness) -> Iterator[tuple[str, str, str]]:
    """Wordings that are near neither the definition nor a sense, and bluffs that are near either."""
    truths = [*senses, Sense(frozenset(), card.definition)]
    for text in card.wordings:
        if (found := agreement(text, truths, closeness))[0] < AGREEMENT:
            yield "wording", text, f"{found[0]:.2f} {card.definition}"
    for bluff in card.bluffs:
        score, nearest, text = max((*agreement(text, truths, closeness), text) for text in bluff)
        if score > TOO_NEAR:
            yield "bluff", text, f"{score:.2f} {nearest[:160]}"


def shuffled(cards: list[Card]) -> list[str]:
    """For each card, the definition of another with the same part of speech."""
    order = random.Random(0).sample(cards, len(cards))
    wrong: dict[Card, str] = {}
    for part in {card.part for card in cards}:
        ring = [card for card in order if card.part == part]
        wrong |= {card: ring[place - 1].definition for place, card in enumerate(ring)}
    return [wrong[card] for card in cards]


def main() -> int:
    from wordfreq import zipf_frequency

    from voicegame.language.embedding import installed_embedder

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, help="default: the built-in deck")
    cards = load_cards(parser.parse_args().file)
    if not (WORDNET.is_dir() and GCIDE.is_file()):
        sys.exit("The dictionaries are missing: sudo apt install wordnet-base dict-gcide")
    if (embedder := installed_embedder()) is None:
        sys.exit("The model is missing: voicegame models fetch minilm")
    dictionaries, listed = Dictionaries(), Counter(card.word for card in cards)
    broken = doubted = caught = 0
    others: Counter[str] = Counter()
    for card, wrong in zip(cards, shuffled(cards), strict=True):
        senses = dictionaries.senses(card.word)
        faults = [*style_faults(card), *wording_faults(card), *rude_faults(card), *source_faults(card, senses)]
        if (zipf := zipf_frequency(card.word, "en")) >= COMMONEST:
            faults.append(f"it is too well known (Zipf {zipf})")
        if listed[card.word] > 1:
            faults.append("it is listed twice")
        if faults:
            broken += 1
            print(f"rule\t{card.word}\t{card.definition}\t{'; '.join(faults)}")
        for kind, text, reason in other_doubts(card, senses, embedder.closeness):
            others[kind] += 1
            print(f"{kind}\t{card.word}\t{text}\t{reason}")
        senses = in_its_part(card, senses)
        score, nearest = agreement(card.definition, senses, embedder.closeness)
        if score < AGREEMENT:
            doubted += 1
            print(f"doubt\t{card.word}\t{card.definition}\t{score:.2f} {nearest[:160]}")
        caught += agreement(wrong, senses, embedder.closeness)[0] < AGREEMENT
    print(f"{len(cards)} cards: {broken} break a rule, and the meaning of {doubted} is in doubt.")
    print(f"With the definitions shuffled, {caught} ({caught / len(cards):.1%}) would be in doubt.")
    wordings, bluffs = sum(len(card.wordings) for card in cards), sum(len(card.bluffs) for card in cards)
    print(f"Also in doubt: {others['wording']} of {wordings} other wordings, and {others['bluff']} of {bluffs} bluffs.")
    return 1 if broken else 0


if __name__ == "__main__":
    sys.exit(main())
