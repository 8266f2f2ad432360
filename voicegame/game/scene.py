"""How far the mod has got within a step. None of it is saved: a resumed game starts the step again."""

from dataclasses import dataclass, field
from enum import StrEnum

from voicegame.game.facts import Fact
from voicegame.game.state import Game
from voicegame.game.word import Word


class Phase(StrEnum):
    JOINING = "joining"
    DRAWING = "drawing"
    WRITING = "writing"
    CHECKING = "checking"  # the slips are in, and are being checked and shuffled
    READING = "reading"
    VOTING = "voting"
    REVEAL = "reveal"
    OVER = "over"


class Told(StrEnum):
    """How much the mod has said of the definition that it is revealing."""

    TEXT = "text"
    VICTIMS = "victims"
    ALL = "all"


@dataclass(frozen=True)
class Question:
    """It is answered with one of the choices, or in writing if it has none."""

    number: int
    prompt: str
    notes: tuple[str, ...] = ()  # shown above the prompt, one to a line
    choices: tuple[str, ...] = ()
    way_back: str = ""  # what an empty answer is called, if there can be one
    to: str = ""  # the one player who may answer a question that the whole table hears
    weighty: tuple[str, ...] = ()  # the choices that a stray thumb must not make


@dataclass
class Scene:
    phase: Phase = Phase.JOINING
    word: Word | None = None
    read: int = 0  # how many definitions the table has heard
    current: int | None = None  # the position being read or revealed
    told: Told = Told.ALL
    unmasked: list[int] = field(default_factory=list)
    favouring: bool = False  # the reveal is over, and players are naming their favourite fakes
    caption: str = ""
    paused: bool = False
    everyone_here: bool = False
    consulting: str | None = None  # the rotating mod, while the table waits for them
    asking: Question | None = None  # aloud
    questions: dict[str, Question] = field(default_factory=dict)  # in private
    notices: dict[str, str] = field(default_factory=dict)
    changing: set[tuple[int, str]] = field(default_factory=set)  # fakes taken back on a phone, by word and writer
    cut_short: set[tuple[int, str]] = field(default_factory=set)  # those that the table would not wait for
    reseating: list[Fact] = field(default_factory=list)  # comings and goings after the end, kept for the next game
    signed_off: bool = False  # the mod has said good night

    @classmethod
    def of(cls, game: Game) -> "Scene":
        """As far as the facts show."""
        word = next(iter(game.in_play or reversed(game.scored)), None)
        if word is None:
            return cls(Phase.DRAWING if game.draws else Phase.JOINING)
        unmasked = list(range(1, len(word.slips) + 1)) if word.revealed else []
        return cls(_phase_of(game, word), word, read=len(word.slips), unmasked=unmasked)

    def writers(self, game: Game) -> list[str]:
        """Who has still to write, or is changing what they wrote."""
        unread = [word for word in game.in_play if not word.slips]
        changing = [name for word in unread for name in game.seats if (word.number, name) in self.changing]
        return list(dict.fromkeys([*(name for word in unread for name in game.yet_to_write(word)), *changing]))

    def roster(self, game: Game) -> Game:
        """Who sits where. At the end of a game, that is as they would sit down to the next."""
        return Game([*game.seating, *self.reseating]) if self.phase is Phase.OVER else game


def _phase_of(game: Game, word: Word) -> Phase:
    if word.closed:
        return Phase.REVEAL
    if word.slips:
        return Phase.VOTING if word.votes else Phase.READING
    if not all(each.settled for each in game.in_play):
        return Phase.DRAWING
    if any(map(game.yet_to_write, game.in_play)) or any(name in game.seats for name in word.fakes):
        return Phase.WRITING  # a phone may have been changing its fake
    return Phase.CHECKING if word.under_way else Phase.DRAWING
