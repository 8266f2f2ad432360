"""What the mod can be waiting for, and what it can understand."""

from dataclasses import dataclass, field
from enum import StrEnum, auto


class Expect(StrEnum):
    """Each moment has a small vocabulary of its own."""

    NOTHING = auto()
    COMMAND = auto()
    NAME = auto()
    NUMBER = auto()
    YESNO = auto()
    VERDICT = auto()  # after a reveal, when the table may overrule the scoring
    TERMS = auto()  # before a game, when the table chooses how to play
    NEWCOMER = auto()  # a name that is not at the table yet
    SPELLING = auto()  # such a name, letter by letter
    DICTATION = auto()
    READ_BACK = auto()  # in private, after a dictated text is read back
    WAKE = auto()


class Command(StrEnum):
    REPEAT = "repeat"
    READ = "read"  # a position, or none for all of them
    SPELL = "spell"
    KNOWN = "known"
    SCORES = "scores"
    PAUSE = "pause"
    CARRY_ON = "carry on"
    SLOWER = "slower"
    FASTER = "faster"
    LOUDER = "louder"
    QUIETER = "quieter"
    WRONG = "wrong"
    UNDO = "undo"
    NEW_PLAYER = "new player"
    LEAVING = "leaving"  # a name
    NO_PHONE = "no phone"  # a name
    USE_PHONES = "use phones"
    HELP = "help"
    RULES = "rules"
    END = "end"
    ABSTAIN = "abstain"
    AGAIN = "again"
    BLUFF = "bluff for me"
    WAS_TRUTH = "was the truth"  # a position, or none yet
    WERE_SAME = "were the same"  # two positions, or none yet
    EVERYONE = "that's everyone"
    FICTIONARY = "fictionary"
    DECK_AROUND = "deck-around"
    GOAL = "goal"  # points
    CIRCUITS = "circuits"  # how many
    ONE_MORE_CIRCUIT = "one more circuit"
    TIME_LIMIT = "time limit"  # minutes
    PLAY = "let's play"


@dataclass(frozen=True, kw_only=True)
class Heard:
    """One thing understood. Times are seconds of captured audio."""

    start: float = field(default=0.0, compare=False)
    end: float = field(default=0.0, compare=False)
    decided: float = field(default=0.0, compare=False)


@dataclass(frozen=True)
class Named(Heard):
    name: str  # of a player, as written


@dataclass(frozen=True)
class Newcomer(Heard):
    name: str


@dataclass(frozen=True)
class Number(Heard):
    number: int


@dataclass(frozen=True)
class Dictated(Heard):
    text: str


@dataclass(frozen=True)
class Order(Heard):
    command: Command
    numbers: tuple[int, ...] = ()
    name: str = ""


class Yes(Heard):
    pass


class No(Heard):
    pass


class Unclear(Heard):
    """Something like an answer was said, and was not understood."""


class Blurted(Unclear):
    """It was over before the question was, so it may have been table talk, with the answer still to come."""


class Interruption(Unclear):
    """Somebody called out over the mod, through too much echo to be understood."""


def command_in(heard: Heard | None) -> Command | None:
    return heard.command if isinstance(heard, Order) else None


def described(heard: Heard) -> tuple[str, str | int, tuple[str | int, ...]]:
    """A kind, a value and what a command is about, for print."""
    match heard:
        case Named(name) | Newcomer(name):
            return "name" if isinstance(heard, Named) else "newcomer", name, ()
        case Number(number):
            return "number", number, ()
        case Dictated(text):
            return "dictation", text, ()
        case Order(command, numbers, name):
            return "command", command, (name,) if name else numbers
        case Yes() | No():
            return "yesno", "yes" if isinstance(heard, Yes) else "no", ()
    return "unclear", "", ()
