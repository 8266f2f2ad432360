"""What the mod can be waiting for, and what it can understand."""

from concurrent.futures import Future
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import NamedTuple


class Expect(StrEnum):
    """Each moment has a small vocabulary of its own."""

    NOTHING = auto()
    COMMAND = auto()
    NAME = auto()
    NUMBER = auto()
    FAVOURITE = auto()  # a fake, by its number or its author
    YESNO = auto()
    VERDICT = auto()  # after a reveal, when the table may overrule the scoring
    TERMS = auto()  # before a game, when the table chooses how to play
    OPENING = auto()  # until the first word is under way, when it may still do so unasked
    NEWCOMER = auto()  # a name that is not at the table yet
    NAME_CHECK = auto()  # yes, no, or the right name
    SPELLING = auto()  # such a name, letter by letter
    DICTATION = auto()
    READ_BACK = auto()  # in private, after a dictated text is read back
    WAY_OUT = auto()  # paper, a phone or a house bluff, when dictation keeps failing
    WAKE = auto()


MEETING = frozenset({Expect.NEWCOMER, Expect.NAME_CHECK})  # the moments at which any name may be said
PRIVATE = frozenset({Expect.DICTATION, Expect.READ_BACK, Expect.WAY_OUT})  # and those at which it may be a whisper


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
    WORDS = "words"  # how many
    SHORTER = "shorter"
    LONGER = "longer"
    WHISPER = "whisper"
    PAPER = "paper"
    GUESSING = "just guessing"
    CHILDREN = "children"
    ALL_WORDS = "all words"
    FAVOURITE = "favourite"
    NO_FAVOURITE = "no favourite"
    FINALE = "finale"
    NO_FINALE = "no finale"
    PLAY = "let's play"
    NOT_A_NAME = "not a name"
    WHO_WROTE = "who wrote"  # a position, or none for the latest
    WHOSE_TURN = "whose turn"
    WORDS_LEFT = "words left"
    HAIL = "hey mod"  # with the rest still to come
    UNKNOWN = "unknown"  # meant for the mod, and nothing that it can do


@dataclass(frozen=True)
class Choice:
    """A definition, picked out in a way that only the game can turn into a number."""

    place: int | None = None  # from 1, or back from -1 for the last; 0 is the middle
    about: str = field(default="", compare=False)  # the speaker's words for it, in any of its hearings
    like: str = ""  # the player who has voted for it
    by: str = ""  # its author, once that is known


class Guess(NamedTuple):
    """What a newcomer may be called."""

    name: str
    sound: str  # ARPAbet, which Kate shares with Cate
    belief: float


@dataclass(frozen=True, kw_only=True)
class Heard:
    """One thing understood. Times are seconds of captured audio."""

    start: float = field(default=0.0, compare=False)
    end: float = field(default=0.0, compare=False)
    decided: float = field(default=0.0, compare=False)


@dataclass(frozen=True)
class Named(Heard):
    name: str  # of a player, as written
    choice: Choice | None = None  # if not the definition on offer


@dataclass(frozen=True, kw_only=True)
class Answer(Heard):
    amends: bool = field(default=False, compare=False)  # the answer before: "no, I meant three"


@dataclass(frozen=True)
class Newcomer(Answer):
    name: str
    guesses: tuple[Guess, ...] = field(default=(), compare=False)  # likeliest first; none for a typed name


@dataclass(frozen=True)
class Number(Answer):
    number: int


@dataclass(frozen=True)
class Pointed(Answer):
    choice: Choice


@dataclass(frozen=True)
class Order(Heard):
    command: Command
    numbers: tuple[int, ...] = ()
    name: str = ""
    choice: Choice | None = None  # in place of the numbers
    brief: bool = field(default=False, compare=False)  # a pause of a few seconds: "hang on"
    hailed: bool = field(default=False, compare=False)  # with "hey mod", so it must not go unanswered


@dataclass(frozen=True)
class Dictated(Heard):
    text: str
    or_else: Order | None = None  # what it means if it is no definition
    others: tuple[str, ...] = field(default=(), compare=False)  # what else it may have been, likeliest first
    adds: bool = field(default=False, compare=False)  # to the text before, which it includes
    history: object = field(default=None, compare=False, repr=False)  # for the ear, should it need correcting


@dataclass(frozen=True)
class Pending(Heard):
    """A dictation that is taking a slow device too long to transcribe."""

    meaning: Future[Heard | None]


class Yes(Heard):
    pass


class No(Heard):
    pass


class Unclear(Heard):
    """Something like an answer was said, and was not understood."""


class Unsure(Unclear):
    """A doubt, plainly heard, where a yes or a no was asked for."""


@dataclass(frozen=True)
class Unsigned(Unclear):
    """A vote with no name, when names are called: "that one for me"."""

    choice: Choice | None = None


@dataclass(frozen=True)
class Overheard(Unclear):
    """Talk from across the table, while one player was to speak in private."""

    text: str = field(default="", compare=False)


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
