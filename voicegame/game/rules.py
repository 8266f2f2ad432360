"""The two rule sets, and the terms that a table agrees on before it plays."""

from dataclasses import dataclass
from enum import StrEnum

MOST_PLAYERS = 12
FEWEST_DEFINITIONS = 4  # house bluffs fill a shorter reading
LONGEST_NAME = 24
LONGEST_FAKE = 200


class Voting(StrEnum):
    BY_NAME = "name"
    IN_TURN = "turn"


class Entry(StrEnum):
    """How players without a phone hand in their fakes."""

    VOICE = "voice"
    KEYBOARD = "keyboard"
    PAPER = "paper"
    HOUSE = "house"


@dataclass(frozen=True)
class Rules:
    title: str
    truth_points: int
    voting: Voting
    goal: int | None  # None: the game ends after its circuits


RULES = {
    "fictionary": Rules("Fictionary", truth_points=1, voting=Voting.BY_NAME, goal=None),
    "deck-around": Rules("Deck Around", truth_points=2, voting=Voting.IN_TURN, goal=15),
}


@dataclass(frozen=True)
class Terms:
    """What holds for a whole game, and so is saved with it."""

    rules: str = "fictionary"
    voting: Voting = Voting.BY_NAME
    goal: int | None = None
    circuits: int = 1  # counts only where there is no goal
    entry: Entry = Entry.VOICE
    rotating: bool = False
    batch: int = 1
    family: bool = True
    writing_seconds: int | None = None
    decks: tuple[str, ...] = ()  # absolute paths; none for the built-in deck
    seed: int = 0  # a secret: it decides the draw and the shuffle
    words: int | None = None  # in place of circuits
    children: bool = False  # only cards that suit them
    favourite: bool = False  # a point for the fake that the table likes best
    finale: bool = False  # the last word counts double, where there is no goal

    @property
    def clean(self) -> bool:
        return self.family or self.children
