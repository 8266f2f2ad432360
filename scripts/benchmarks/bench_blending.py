"""By how many points the best of 40 guessers who go by style beats chance, at each kind of table.

The peer always reads a card's first wording, and other cards' truths as house bluffs.
"""

import argparse
import random
from collections import Counter

from rigs.guessers import edges, evening, tables
from voicegame.words.blending import blended
from voicegame.words.dealer import Dealer
from voicegame.words.decks.loading import load_cards

# Players who write, house bluffs, and the places of what the guessers look for.
TRIALS = {
    "The truth among four fakes": (4, 0, [0]),
    "The truth among two fakes and a house bluff": (2, 1, [0]),
    "That house bluff": (2, 1, [1]),
}


def best(readings):
    name, edge = Counter(edges(readings)).most_common(1)[0]
    return f"{edge:.1f} ({name})"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", choices=["held_out", "tuning"], default="held_out")
    parser.add_argument("--evenings", type=int, default=5)
    arguments, cards, rng = parser.parse_args(), load_cards(None), random.Random(0)
    dealer = Dealer(cards, cards)

    def ours(card, bluffs, written, earlier):
        lenders = [other for other in rng.sample(cards, 400) if other.part == card.part] or cards
        options = [card.truths, *[*rng.sample(card.bluffs, 2), rng.choice(lenders).bluffs[-1]][:bluffs]]
        return blended(card.word, options, written, earlier or ([] if written else dealer.specimens(rng)), rng)

    def peer(card, bluffs, *_):
        return [card.definition, *(other.definition for other in rng.sample(cards, bluffs))]

    for title, (writers, bluffs, sought) in TRIALS.items():
        print(title)
        for kind, rounds in tables(arguments.tables, cards).items():
            played = [each for _ in range(arguments.evenings) for each in evening(rounds, writers, rng)]
            cells = (
                best((card.word, [*choose(card, bluffs, new, old), *new], sought) for card, new, old in played)
                for choose in (ours, peer)
            )
            print(f"| {kind} | {' | '.join(cells)} |", flush=True)
    cells = (best((card.word, choose(card, 3, [], []), [0]) for card in cards) for choose in (ours, peer))
    print(f"The truth among three house bluffs\n| every card | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
