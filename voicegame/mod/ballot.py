"""Votes on one word, and which of them the table has heard said back."""

from collections import Counter
from functools import partial

from voicegame.dialogue.host import Host
from voicegame.dialogue.table import COMMANDS, Meanwhile
from voicegame.game import facts
from voicegame.game.scoring import voters_for
from voicegame.game.word import Word
from voicegame.language import lines
from voicegame.language.heard import Command, Heard, Named, Order


class Ballot:
    def __init__(self, host: Host, word: Word) -> None:
        self.host, self.word = host, word
        self.in_doubt = False  # a vote moved or was disputed, so all are said once more before they score
        self.corrections: Counter[str] = Counter()
        self.shaky: set[str] = set()  # their votes get a question of their own before they score
        self._undisputed: dict[str, tuple[int | None, Named]] = {}  # votes by name, with how each was said
        self._by_ear: dict[str, int | None] = {}
        self._said: dict[str, int | None] = {}
        self._disputed: set[tuple[str, int | None]] = set()
        self._just_said: dict[str, int | None] = {}  # each name last said back, taps aside, with the vote it had before

    @property
    def missing(self) -> list[str]:
        return self.host.game.yet_to_vote(self.word)

    @property
    def unsaid(self) -> dict[str, int | None]:
        return {name: vote for name, vote in self.word.votes.items() if self._said.get(name, 0) != vote}

    def cast(self, name: str, position: int | None, spoken: Named | None = None) -> None:
        if name not in self.host.game.voters(self.word):
            return
        self._by_ear[name] = position
        if spoken and not self.corrections[name]:
            self._undisputed[name] = position, spoken
        elif spoken and self.corrections[name] == 1 and self.host.table.knows_voice(self.host.player(name)):
            self.shaky.discard(name)  # their own voice is a surer check than a yes, and the recap is still to come
        if self.word.votes.get(name, 0) != position:
            self.host.sitting.record(facts.Voted(self.word.number, name, position))
        elif name in self._said:
            del self._said[name]  # they say it again because they missed the answer

    def withdraw(self, name: str) -> None:
        self.in_doubt = True
        self.corrections[name] += 1
        self.shaky.add(name)
        self._said.pop(name, None)
        self._undisputed.pop(name, None)
        if name in self.word.votes:
            self.host.sitting.record(facts.Withdrawn(self.word.number, name))

    def say_back(self, offered: int | None = None, meanwhile: Meanwhile = COMMANDS) -> bool:
        """Say every vote not yet said, if there is one. For the definition just `offered`, names are enough."""
        host, unsaid, tell = self.host, self.unsaid, partial(self.host.tell, meanwhile=meanwhile)
        if not unsaid:
            return False
        before = {name: self._said.get(name) for name in unsaid}
        self._just_said = {name: vote for name, vote in before.items() if not self._tapped(name)} or self._just_said
        self._said |= unsaid
        for position in sorted(set(filter(None, unsaid.values()))):
            names = voters_for(position, unsaid)
            if fresh := [name for name in names if not before[name]]:
                wording = lines.HEARD if position == offered else lines.VOTE
                tell(wording(names=host.players(fresh), position=position))
            for name in (name for name in names if name not in fresh):
                self.in_doubt = True
                tell(lines.MOVES(names=[host.player(name)], position=position))
        for name in (name for name, vote in unsaid.items() if vote is None):
            tell(lines.ABSTAINS(name=host.player(name)))
        return True

    def _tapped(self, name: str) -> bool:
        """Then it was not misheard."""
        return name in self.host.game.seats and self._by_ear.get(name, 0) != self.word.votes[name]

    def take_back(self) -> bool:
        """The last say-back was wrong: those it named have the votes that they had before it.

        False if these very votes were taken back once and cast again. Then the objection is to some other vote.
        """
        disputed = {(name, self.word.votes.get(name)) for name in self._just_said}
        if disputed <= self._disputed:
            return False
        self._disputed |= disputed
        for name, before in self._just_said.items():
            self.withdraw(name)
            if before:
                self.cast(name, before)
                self._said[name] = before
        self._just_said = {}
        return True

    @property
    def just_said(self) -> str | None:
        """Whose vote was the last to be said back, if it was said alone."""
        return next(iter(self._just_said)) if len(self._just_said) == 1 else None

    def amend(self, objection: Heard | None) -> bool:
        """True if it gave another number for the vote that was just said back: "oops, I meant three"."""
        numbers = objection.numbers if isinstance(objection, Order) and objection.command is Command.WRONG else ()
        if not (self.just_said and numbers and 1 <= numbers[0] <= len(self.word.slips)):
            return False
        self.cast(self.just_said, numbers[0])
        return True

    def suspect(self) -> None:
        """A sound after the last say-back may have been an objection."""
        self.shaky |= set(self._just_said)
        for name in self._just_said:
            self._undisputed.pop(name, None)

    def close(self) -> None:
        self.host.sitting.record(facts.Closed(self.word.number))
        votes = self._undisputed.items()
        self.host.votes_that_stood = [
            spoken for name, (position, spoken) in votes if self.word.votes.get(name) == position
        ]

    def recap(self) -> None:
        self.host.say(lines.VOTES_SO_FAR)
        self._said.clear()
        self.say_back()
        self.in_doubt = False
