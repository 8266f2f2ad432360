"""A question that is put aloud, and that a tap on any phone answers as well."""

import secrets
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from voicegame.language.heard import Command, Heard, Named, No, Number, Order, Yes


class Buttons(NamedTuple):
    meanings: Mapping[str, Heard]  # by label
    to: str = ""  # the one player who is asked, if it is not the table
    weighty: tuple[str, ...] = ()  # labels that need a second tap
    prompt: str = ""  # where what is said would not read well


YES_NO: Mapping[str, Heard] = {"Yes": Yes(), "No": No()}


def question_number() -> int:
    """Counted, a late answer could fit a question of the next run, and the gaps would tell of private questions."""
    return 1 + secrets.randbelow(2**31 - 1)


def offering(label: str, order: Order) -> Buttons:
    """What most will let go by."""
    return Buttons({label: order}, weighty=(label,))


def numbered(positions: Iterable[int]) -> dict[str, Heard]:
    return {str(position): Number(position) for position in positions}


def named(names: Iterable[str]) -> dict[str, Heard]:
    return {name: Named(name) for name in names}


def passing(name: str) -> Buttons:
    """For a player who is asked for a vote, and would otherwise tap the definition itself."""
    return offering("I pass", Order(Command.ABSTAIN))._replace(to=name)


@dataclass
class Poll:
    buttons: Buttons
    answer: Heard | None = None

    def answered(self) -> bool:
        return self.answer is not None
