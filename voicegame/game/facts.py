"""Everything that can happen in a game. Facts are what is saved; all else is derived from them.

Class and field names are the saved format: changing one needs a new format version and a migration.
`word` is always the number of a draw, counted from 1 through the game, discarded draws included.
"""

from dataclasses import dataclass

from voicegame.game.card import Card
from voicegame.game.player import Player
from voicegame.game.rules import Terms
from voicegame.game.scoring import Slip


@dataclass(frozen=True)
class Agreed:
    """The terms from here on."""

    terms: Terms


@dataclass(frozen=True)
class Joined:
    """A new player, a leaver's return, or a new way of hearing somebody who is already here."""

    player: Player


@dataclass(frozen=True)
class Left:
    name: str


@dataclass(frozen=True)
class PhonesOpened:
    code: str


@dataclass(frozen=True)
class Seated:
    """A phone holds this player's seat, or with None no longer does. Only a digest of its token is kept."""

    name: str
    seat: str | None


@dataclass(frozen=True)
class Drawn:
    word: int
    card: Card
    turn: str  # whose word this is in the circuit: a rotating mod, or else the first to vote in turn
    circuit: int


@dataclass(frozen=True)
class Worded:
    """A rotating mod settled on the word and its truth."""

    word: int
    card: Card


@dataclass(frozen=True)
class Discarded:
    word: int


@dataclass(frozen=True)
class Doubled:
    """The word is the finale, or no longer is."""

    word: int
    double: bool = True


@dataclass(frozen=True)
class HandedIn:
    """A fake, or with empty text a request for a house bluff."""

    word: int
    name: str
    text: str


@dataclass(frozen=True)
class Passed:
    """The player hands in nothing, and is not called up again."""

    word: int
    name: str


@dataclass(frozen=True)
class SentBack:
    word: int
    name: str


@dataclass(frozen=True)
class Compared:
    """A rotating mod ruled on whether two texts are read as one. The card's definition stands for the truth."""

    word: int
    first: str
    second: str
    same: bool


@dataclass(frozen=True)
class Shuffled:
    word: int
    slips: tuple[Slip, ...]
    removed: bool  # whether any duplicate was taken out


@dataclass(frozen=True)
class Voted:
    """A position from 1, or None to abstain."""

    word: int
    name: str
    position: int | None


@dataclass(frozen=True)
class Withdrawn:
    """A vote was misheard, and the player has none."""

    word: int
    name: str


@dataclass(frozen=True)
class Closed:
    """The votes stand and the word scores."""

    word: int


@dataclass(frozen=True)
class Favoured:
    """The position of a player's favourite fake, or None if they name none."""

    word: int
    name: str
    position: int | None


@dataclass(frozen=True)
class Crowned:
    """The favourites stand, and the most named scores."""

    word: int


@dataclass(frozen=True)
class Revealed:
    """The table has heard the whole reveal."""

    word: int


@dataclass(frozen=True)
class Reopened:
    """The word's scoring is undone, so that votes can be put right."""

    word: int


@dataclass(frozen=True)
class Merged:
    """After the reveal, the table ruled that two definitions mean the same."""

    word: int
    first: int
    second: int


@dataclass(frozen=True)
class Ended:
    pass


Fact = (
    Agreed
    | Joined
    | Left
    | PhonesOpened
    | Seated
    | Drawn
    | Worded
    | Discarded
    | Doubled
    | HandedIn
    | Passed
    | SentBack
    | Compared
    | Shuffled
    | Voted
    | Withdrawn
    | Closed
    | Favoured
    | Crowned
    | Revealed
    | Reopened
    | Merged
    | Ended
)
