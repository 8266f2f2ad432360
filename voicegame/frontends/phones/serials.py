"""Numbered requests, so that one that the network held up cannot undo a later one from the same phone."""

from collections.abc import Container
from dataclasses import dataclass

from voicegame.dialogue.remote import Action
from voicegame.frontends.phones import guards
from voicegame.frontends.phones.guards import Recent, TurnedAway

_ABOUT_A_FAKE = (Action.HAND_IN, Action.BLUFF, Action.CHANGE, Action.KEEP)


@dataclass(frozen=True)
class Errand:
    """What a phone asks of the mod."""

    action: Action
    seat: str
    word: int
    number: int
    text: str
    serial: int | None

    @property
    def subject(self) -> str:
        """The same for requests of which only the latest should stand."""
        if self.action in _ABOUT_A_FAKE:
            return f"fake {self.word}"
        if self.action is Action.ANSWER:
            return f"question {self.number}"
        if self.action in (Action.START, Action.FINISH):
            return "game"
        return f"{self.action} {self.word}"


class Serials:
    """The highest serial passed on, for each seat and subject."""

    def __init__(self) -> None:
        self._highest: dict[str, Recent[int]] = {}

    def check(self, errand: Errand) -> None:
        marks = self._highest.get(errand.seat)
        if marks and errand.serial is not None and errand.serial <= marks.get(errand.subject, -1):
            raise TurnedAway(409, "stale", "That was overtaken by a later tap.")

    def note(self, errand: Errand) -> None:
        if errand.serial is not None:
            self._highest.setdefault(errand.seat, Recent(guards.SUBJECTS_PER_SEAT))[errand.subject] = errand.serial

    def keep_only(self, seats: Container[str]) -> None:
        self._highest = {seat: marks for seat, marks in self._highest.items() if seat in seats}
