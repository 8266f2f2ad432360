"""What the mod can be waiting for, and what it can understand."""

from dataclasses import dataclass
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


class Kind(StrEnum):
    NAME = auto()
    NUMBER = auto()
    YESNO = auto()
    DICTATION = auto()
    COMMAND = auto()
    NEWCOMER = auto()
    UNCLEAR = auto()  # something as short as an answer was said, and was not understood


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


@dataclass(frozen=True)
class Heard:
    """One thing understood. Times are seconds of captured audio.

    `value` is a player's name as written, a number, "yes" or "no", dictated text, or a Command.
    """

    kind: Kind
    value: str | int = ""
    about: tuple[str | int, ...] = ()  # a command's names or numbers
    start: float = 0.0
    end: float = 0.0
    decided: float = 0.0

    @property
    def command(self) -> Command | None:
        return Command(str(self.value)) if self.kind is Kind.COMMAND else None
