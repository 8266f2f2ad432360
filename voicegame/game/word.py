"""One word, from its draw to its reveal."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from voicegame.game import facts
from voicegame.game.card import Card
from voicegame.game.rules import Rules
from voicegame.game.scoring import Slip, most_favoured, word_points


@dataclass
class Word:
    number: int
    card: Card
    turn: str
    circuit: int
    mod: str | None
    settled: bool  # false until a rotating mod has chosen the word and worded its truth
    double: bool = False
    latecomers: set[str] = field(default_factory=set)  # joined once it was under way, and sit it out
    fakes: dict[str, str] = field(default_factory=dict)
    passed: set[str] = field(default_factory=set)
    comparisons: list[facts.Compared] = field(default_factory=list)
    slips: tuple[Slip, ...] = ()
    removed: bool = False
    votes: dict[str, int | None] = field(default_factory=dict)
    merges: list[tuple[int, int]] = field(default_factory=list)
    closed: bool = False
    favourites: dict[str, int | None] = field(default_factory=dict)
    crowned: bool = False
    revealed: bool = False
    reopened: bool = False
    earlier_votes: dict[str, int | None] = field(default_factory=dict)  # as they stood when it was reopened

    def apply(self, fact: facts.Fact) -> None:  # noqa: C901 - one flat case for each fact
        match fact:
            case facts.Worded(card=card):
                self.card, self.settled = card, True
            case facts.Doubled(double=double):
                self.double = double
            case facts.HandedIn(name=name, text=text):
                self.fakes[name] = text
            case facts.Passed(name=name):
                self.passed.add(name)
            case facts.SentBack(name=name):
                self.fakes.pop(name, None)
                self.passed.discard(name)
            case facts.Compared():
                self.comparisons.append(fact)
            case facts.Shuffled(slips=slips, removed=removed):
                self.slips, self.removed = slips, removed
            case facts.Voted(name=name, position=position):
                self.votes[name] = position
            case facts.Withdrawn(name=name):
                self.votes.pop(name, None)
            case facts.Closed():
                self.closed = True
            case facts.Favoured(name=name, position=position):
                self.favourites[name] = position
            case facts.Crowned():
                self.crowned = True
            case facts.Revealed():
                self.revealed = True
            case facts.Reopened():
                self.closed, self.revealed, self.reopened = False, False, True
                self.earlier_votes |= self.votes
                self.merges.clear()
            case facts.Merged(first=first, second=second):
                self.merges.append((first, second))

    @property
    def under_way(self) -> bool:
        return bool(self.fakes or self.passed or self.slips)

    @property
    def truth(self) -> int:
        return next(position for position, slip in enumerate(self.slips, 1) if slip.real)

    def as_ruled(self) -> tuple[list[Slip], dict[str, int | None]]:
        """Slips and votes once the table's merges are made. Positions stay; a merged-away slip keeps nothing."""
        home = self.homes
        slips = [
            Slip(slip.text, tuple(a for p in home if home[p] == position for a in self.slips[p - 1].authors), slip.real)
            for position, slip in enumerate(self.slips, 1)
        ]
        return slips, self._moved(self.votes)

    @property
    def most_favoured(self) -> list[int]:
        return most_favoured(self.as_ruled()[0], self._moved(self.favourites)) if self.crowned else []

    def points(self, rules: Rules, players: list[str]) -> dict[str, int]:
        slips, votes = self.as_ruled()
        points = word_points(rules, players, slips, votes)
        if len(best := self.most_favoured) == 1:
            for author in slips[best[0] - 1].authors:
                points[author] += 1
        return {name: each * (2 if self.double else 1) for name, each in points.items()}

    @property
    def homes(self) -> dict[int, int]:
        """The position that each slip counts as."""
        home = {position: position for position in range(1, len(self.slips) + 1)}
        for pair in self.merges:
            kept, dropped = sorted((home[position] for position in pair), key=lambda position: position != self.truth)
            home = {position: kept if old == dropped else old for position, old in home.items()}
        return home

    def _moved(self, choices: Mapping[str, int | None]) -> dict[str, int | None]:
        home = self.homes
        return {name: choice and home[choice] for name, choice in choices.items()}
