"""What the mod needs from phones, and what phones may ask of it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Protocol

from voicegame.game.views import View


class Action(StrEnum):
    JOIN = auto()  # text: a new name, or that of a player who has no phone
    HAND_IN = auto()  # word, text
    BLUFF = auto()  # word
    CHANGE = auto()  # word: the table is to wait for another fake in place of the one handed in
    KEEP = auto()  # word: or not, after all
    KNOW = auto()  # word
    VOTE = auto()  # word, number: the position, of the truth or after the reveal of a favourite fake
    ANSWER = auto()  # number: the question's; text: one of its choices, what was written, or nothing to go back
    GO_ON = auto()  # word: stop waiting for the other writers
    START = auto()  # everyone has joined, or wants to carry on or to play again
    FINISH = auto()  # no more games tonight
    LEAVE = auto()
    RELEASE = auto()  # this phone gives up the seat, and its player carries on by voice


@dataclass(frozen=True)
class Request:
    """`settle` is called once, from the mod's thread: with "" when the request is saved, or else with why it is not."""

    action: Action
    seat: str  # the digest of the sender's token
    settle: Callable[[str], None]
    word: int = 0
    number: int = 0
    text: str = ""


class Phones(Protocol):
    @property
    def named_address(self) -> str:
        """Once open, an address that is easier to hear, `voicegame.local:8642`. Empty if there is none."""

    def open(self, code: str) -> str:
        """Start serving to those who know the code (digits). Returns the address as typed, `192.168.1.20:8642`."""

    def show(self, public: View, seats: Mapping[str, View]) -> None:
        """Replace what screens show, without waiting. A token is good only while its digest is among `seats`."""

    def requests(self) -> list[Request]:
        """Whatever has come in, without waiting."""
