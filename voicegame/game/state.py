"""What the facts add up to."""

import random
from collections import Counter
from collections.abc import Collection, Iterable

from voicegame.game import facts
from voicegame.game.player import Player
from voicegame.game.rules import RULES, Entry, Rules, Terms
from voicegame.game.scoring import may_favour
from voicegame.game.word import Word


class Game:
    def __init__(self, history: Iterable[facts.Fact] = ()) -> None:
        self.terms = self.first_terms = Terms()  # the first are those on which play began
        self.players: dict[str, Player] = {}  # in seating order, leavers included
        self.away: set[str] = set()
        self.seats: dict[str, str] = {}
        self.phoneless: set[str] = set()  # have played without a phone, so no phone may take their seat
        self.phone_code: str | None = None
        self.words: dict[int, Word] = {}
        self.draws = 0
        self.seen: set[str] = set()  # every word drawn or brought, discarded ones too
        self.ended = False
        self._head_starts: dict[str, int] = {}
        self._unplaced: dict[str, int] = {}  # latecomers, with the word after which their score will be known
        self._thrown_back: list[tuple[str, int]] = []  # the turns and circuits of discarded words
        self._scores: dict[str, int] | None = None
        for fact in history:
            self.apply(fact)

    def apply(self, fact: facts.Fact) -> None:
        match fact:
            case facts.Agreed(terms):
                self.terms, self.first_terms = terms, self.first_terms if self.begun else terms
            case facts.Joined(player):
                self._seat(player)
            case facts.Left(name):
                self.away.add(name)
                self._hand_phone(name, None)
            case facts.PhonesOpened(code):
                self.phone_code = code
                self.phoneless.clear()
            case facts.Seated(name, seat):
                self._hand_phone(name, seat)
            case facts.Drawn(number, card, turn, circuit):
                mod = turn if self.terms.rotating else None
                self.words[number] = Word(number, card, turn, circuit, mod, settled=mod is None)
                self.draws = number
                self.seen.add(card.word.casefold())
            case facts.Discarded(number):
                word = self.words.pop(number)
                self._thrown_back.append((word.turn, word.circuit))
            case facts.Ended():
                self.ended = True
            case _:
                self._apply_to_word(fact, self.words[fact.word])
        if not isinstance(fact, facts.HandedIn | facts.Voted):
            self._scores = None

    def _apply_to_word(self, fact: facts.Fact, word: Word) -> None:
        if isinstance(fact, facts.HandedIn | facts.Voted) and fact.name not in self.seats:
            self.phoneless.add(fact.name)
        if isinstance(fact, facts.Revealed):
            self._place_latecomers(word.number)
        word.apply(fact)
        self.seen.add(word.card.word.casefold())

    def _seat(self, player: Player) -> None:
        if player.name not in self.players:
            self._head_starts[player.name] = min((self.scores[name] for name in self.present), default=0)
            for word in self.in_play[:1]:
                if word.under_way:
                    word.latecomers.add(player.name)
                if word.under_way and not word.reopened:
                    self._unplaced[player.name] = word.number
        self.players[player.name] = player
        self.away.discard(player.name)

    def _place_latecomers(self, number: int) -> None:
        placed = {name: self.scores[name] for name, awaited in self._unplaced.items() if awaited == number}
        self._head_starts |= placed
        self._unplaced = {name: awaited for name, awaited in self._unplaced.items() if name not in placed}

    def _hand_phone(self, name: str, seat: str | None) -> None:
        self.phoneless.discard(name)
        if seat:
            self.seats[name] = seat
        else:
            self.seats.pop(name, None)

    @property
    def rules(self) -> Rules:
        return RULES[self.terms.rules]

    @property
    def present(self) -> list[str]:
        return [name for name in self.players if name not in self.away]

    @property
    def seating(self) -> list[facts.Fact]:
        """What would seat those present, with their phones, at another game."""
        return [
            *([facts.PhonesOpened(self.phone_code)] if self.phone_code else []),
            *(facts.Joined(self.players[name]) for name in self.present),
            *(facts.Seated(name, seat) for name, seat in self.seats.items()),
        ]

    @property
    def scored(self) -> list[Word]:
        return [word for word in self.words.values() if word.closed]

    @property
    def in_play(self) -> list[Word]:
        """Drawn and not yet revealed: several when a batch is written at once."""
        return [word for word in self.words.values() if not word.revealed]

    @property
    def begun(self) -> bool:
        return any(word.under_way for word in self.words.values())

    @property
    def words_left(self) -> int:
        """Yet to be scored, in a game without a goal."""
        if self.terms.words is not None:
            return max(0, self.terms.words - len(self.scored))
        circuits = range(self._circuit, self.terms.circuits + 1)
        turns = {(name, circuit) for circuit in circuits for name in self.present}.union(self._owed)
        return len(turns - self._served) + len(self.words) - len(self.scored)

    @property
    def last_word(self) -> Word | None:
        """Once it has been dealt, in a game without a goal."""
        return next(reversed(self.words.values())) if self.words and self.present and not self.next_turn() else None

    @property
    def _circuit(self) -> int:
        """The furthest that play has reached, not the last one dealt: a latecomer has a word in it."""
        return max((word.circuit for word in self.scored), default=1)

    @property
    def _served(self) -> set[tuple[str, int]]:
        return {(word.turn, word.circuit) for word in self.words.values()}

    @property
    def _owed(self) -> list[tuple[str, int]]:
        """Turns that a redraw inside a batch has left behind, in a circuit that is otherwise over."""
        served, now = self._served, self._circuit
        behind = (turn for turn in self._thrown_back if turn[1] < now and turn not in served)
        return [(name, circuit) for name, circuit in behind if name not in self.away]

    @property
    def definitions_read(self) -> set[str]:
        return {slip.text for word in self.words.values() for slip in word.slips}

    @property
    def fakes_read(self) -> list[str]:
        """What the players have written, the latest last."""
        return [slip.text for word in self.words.values() for slip in word.slips if slip.authors and not slip.real]

    @property
    def scores(self) -> dict[str, int]:
        if self._scores is None:
            self._scores = self.scores_without(())
        return self._scores

    def scores_without(self, words: Collection[Word]) -> dict[str, int]:
        """While the word that a latecomer sat out is revealed, they keep level with the lowest."""
        totals, left_out = Counter(self._head_starts), {word.number for word in words}
        for word in self.scored:
            totals.update(self.points(word) if word.number not in left_out else {})
        scored = {word.number for word in self.scored}
        level = {name for name, awaited in self._unplaced.items() if awaited in scored}
        lowest = min((totals[name] for name in self.present if name not in level), default=0)
        return {name: lowest if name in level else totals[name] for name in self.players}

    def points(self, word: Word) -> dict[str, int]:
        return word.points(self.rules, list(self.players))

    @property
    def leaders(self) -> list[str]:
        """Only those still at the table can win."""
        best = max((self.scores[name] for name in self.present), default=0)
        return [name for name in self.present if self.scores[name] == best]

    @property
    def decided(self) -> bool:
        """Whether the rules say that the game is over."""
        if not self.present:
            return True
        if self.terms.goal is not None:
            return len(self.leaders) == 1 and self.scores[self.leaders[0]] >= self.terms.goal
        return self.next_turn() is None and all(word.closed for word in self.words.values())

    def next_turn(self) -> tuple[str, int] | None:
        """Whose word comes next and in which circuit, or None once the last word is dealt."""
        if not self.words:
            return (self.rng("first mod").choice(self.present) if self.terms.rotating else self.present[0]), 1
        circuit, terms = self._circuit, self.terms
        while terms.goal is not None or (len(self.words) < terms.words if terms.words else circuit <= terms.circuits):
            if owed := self._owed:
                return owed[0]
            dealt = [word for word in self.words.values() if word.circuit <= circuit] or [*self.words.values()]
            served = {word.turn for word in dealt if word.circuit == circuit}
            if waiting := [name for name in self.clockwise_after(dealt[-1].turn) if name not in served]:
                return waiting[0], circuit
            circuit += 1
        return None

    def clockwise_after(self, name: str) -> list[str]:
        """Those present, starting with the next seat and ending with this one."""
        seats = list(self.players)
        cut = seats.index(name) + 1
        return [seat for seat in seats[cut:] + seats[:cut] if seat not in self.away]

    def voters(self, word: Word) -> list[str]:
        """Who writes and votes on a word, in the order of voting in turn."""
        others = [name for name in self.clockwise_after(word.turn) if name != word.turn]
        order = others if word.mod or word.turn in self.away else [word.turn, *others]
        if word.reopened:  # the truth is out, so nobody new may vote
            return [name for name in order if name in word.earlier_votes]
        return [name for name in order if name not in word.latecomers]

    def yet_to_write(self, word: Word) -> list[str]:
        if word.slips or not word.settled or self.terms.entry is Entry.HOUSE:
            return []
        return [name for name in self.voters(word) if name not in word.fakes and name not in word.passed]

    def yet_to_vote(self, word: Word) -> list[str]:
        return [name for name in self.voters(word) if name not in word.votes]

    def yet_to_favour(self, word: Word) -> list[str]:
        """Of those who have a fake to name."""
        able = (name for name in self.voters(word) if any(may_favour(name, slip) for slip in word.slips))
        return [name for name in able if name not in word.favourites]

    def rng(self, *purpose: object) -> random.Random:
        """Randomness that depends on the seed and the purpose alone, so that a resumed game gets the same."""
        return random.Random(repr((self.terms.seed, *purpose)))
