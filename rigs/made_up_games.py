"""The facts of whole games, played by dice, for the store's tests and benchmark."""

import random
from collections.abc import Sequence

from voicegame.game import facts
from voicegame.game.card import Card
from voicegame.game.player import Player
from voicegame.game.rules import Terms
from voicegame.game.scoring import Slip


def made_up_game(seed: int, cards: Sequence[Card], names: Sequence[str]) -> list[facts.Fact]:
    """One circuit, so one word for each name."""
    rng = random.Random(seed)
    game: list[facts.Fact] = [facts.Agreed(Terms(seed=seed)), *(facts.Joined(Player(name)) for name in names)]
    for word, (turn, card) in enumerate(zip(names, rng.sample(cards, len(names)), strict=True), 1):
        fakes = [Slip(rng.choice(cards).definition, (name,)) for name in names]
        slips = rng.sample([*fakes, Slip(card.definition, real=True)], len(fakes) + 1)
        game += [
            facts.Drawn(word, card, turn, circuit=1),
            *(facts.HandedIn(word, fake.authors[0], fake.text) for fake in fakes),
            facts.Shuffled(word, tuple(slips), removed=False),
            *(facts.Voted(word, name, rng.randint(1, len(slips))) for name in names),
            facts.Closed(word),
            facts.Revealed(word),
        ]
    return [*game, facts.Ended()]
