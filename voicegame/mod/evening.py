"""A whole sitting: waking, carrying on or sitting down, games, and good night."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TypeVar

from voicegame.dialogue.asking import ask, propose
from voicegame.dialogue.host import Host
from voicegame.dialogue.switchboard import Switchboard
from voicegame.dialogue.table import Restart, Table, never
from voicegame.errors import Refusal
from voicegame.game import facts
from voicegame.game.player import Player
from voicegame.game.rules import Terms
from voicegame.game.state import Game
from voicegame.game.suiting import Aspect, as_last_time
from voicegame.language import lines
from voicegame.language.heard import Command, Expect, Heard, No, Order, Yes, command_in
from voicegame.mod import commands, joining, phoning, rounds, seating, standings, terms
from voicegame.words.dealer import Dealer

_Result = TypeVar("_Result")
_CHANGES_OF_SEAT = {Command.NEW_PLAYER, Command.LEAVING, Command.USE_PHONES}


@dataclass(frozen=True)
class Plan:
    terms: Terms
    players: Sequence[Player] = ()  # with none, they join by voice
    resume: bool | None = None  # None: ask, if there is a game to resume
    phones: bool = False
    given: frozenset[Aspect] = frozenset()  # on the command line or in the settings


class Evening:
    def __init__(
        self, table: Table, switchboard: Switchboard, open_decks: Callable[[tuple[str, ...]], Dealer] | None = None
    ) -> None:
        """`open_decks` lets a resumed game go on with its own decks, where those are not the plan's."""
        self._host = Host(table, switchboard, commands.obey)
        self._sitting, self._dealer, self._open_decks = switchboard.sitting, switchboard.sitting.dealer, open_decks

    def wait_to_be_woken(self, plan: Plan) -> None:
        """An interrupted game does not wait: it is offered at once."""
        host = self._host

        def wait() -> None:
            while (heard := host.table.listen(Expect.WAKE, None, never, tone=False)) and not command_in(heard):
                pass

        if self._unfinished(plan) is None:
            _despite_restarts(wait)

    def host(self, plan: Plan) -> Game:
        """Play until the table has had enough. Returns the last game."""
        host, sitting = self._host, self._sitting
        sitting.take_up(Game())
        sitting.dealer = self._dealer
        host.table.prepare((wording.fixed_parts() for wording in lines.REPLIES), standing=True)
        if not _despite_restarts(lambda: self._resume(plan)):
            self._begin(plan.terms)
            sitting.chosen = set(Aspect if plan.players else plan.given)
            _despite_restarts(lambda: self._sit_down(plan))
        rounds.play(host)
        while not sitting.ending and host.game.present and (wish := _despite_restarts(self._another)):
            self._deal_again(wish)
            rounds.play(host)
        _despite_restarts(lambda: host.say(lines.GOODBYE))
        return host.game

    def _begin(self, agreed: Terms) -> None:
        self._sitting.memory.begin()
        self._sitting.take_up(Game())
        self._sitting.record(facts.Agreed(agreed))

    def _unfinished(self, plan: Plan) -> Game | None:
        game = Game(self._sitting.memory.unfinished())
        return game if game.present and game.draws and plan.resume is not False else None

    def _resume(self, plan: Plan) -> bool:
        host, sitting = self._host, self._sitting
        if (game := self._unfinished(plan)) is None:
            return False
        if sitting.ending:
            return True
        sitting.take_up(game)
        if game.phone_code:
            phoning.open_phones(host, aloud=False)
        names = host.players(game.present)
        if not (
            plan.resume or propose(host, lines.OFFER_RESUME, until=lambda: host.scene.everyone_here, names=names)
        ):
            return False
        host.say(lines.RESUMED)
        if self._open_decks and game.terms.decks != plan.terms.decks:
            try:
                sitting.dealer = self._open_decks(game.terms.decks)
            except Refusal:
                host.say(lines.DECK_GONE)
        if game.scored:
            host.tell(standings.scores(host))
        if plan.phones and not game.phone_code:
            phoning.open_phones(host)
        return True

    def _sit_down(self, plan: Plan) -> None:
        host = self._host
        if host.sitting.ending:
            return
        host.say(lines.HELLO)
        if not plan.players:
            self._gather(plan)
            return
        seating.seat_listed(host, plan.players)  # before any phone can take one of their names for a new one
        host.scene.everyone_here = not plan.phones
        if plan.phones:
            if not host.game.phone_code:
                phoning.open_phones(host)
            phoning.wait_for_phones(host)
        seating.call_the_roll(host, host.game.present)
        terms.announce(host)

    def _gather(self, plan: Plan) -> None:
        """The same table as last time is asked nothing more. Any other is made one offer."""
        host, sitting, last = self._host, self._sitting, Game(self._sitting.memory.last_game())
        same = not host.game.players and joining.seat_regulars(host, last)
        if (plan.phones or (same and last.seats and Aspect.PHONES not in plan.given)) and not host.game.phone_code:
            phoning.open_phones(host)
        if not same:
            joining.seat_newcomers(host)
        if 2 * len(set(last.present) & set(host.game.present)) > len(host.game.present):
            sitting.record(facts.Agreed(as_last_time(host.game.terms, last.first_terms, sitting.chosen)))
        if not same:
            terms.offer(host)
            return
        sitting.chosen |= {Aspect.LENGTH, Aspect.ENTRY} if host.game.terms.rules == last.terms.rules else set()
        if host.game.phone_code:
            phoning.wait_for_phones(host)
        sitting.scene.everyone_here = True
        terms.suit_the_table(host)
        terms.announce(host)

    def _another(self) -> Heard | None:
        """What was said, if it means another game."""
        host, sitting = self._host, self._sitting
        sitting.scene.everyone_here = False
        own = {Command.PLAY, Command.END, Command.CARRY_ON, Command.ONE_MORE_CIRCUIT, *_CHANGES_OF_SEAT}
        heard = ask(host, lines.PLAY_AGAIN(), Expect.VERDICT, own=own, until=lambda: sitting.scene.everyone_here)
        if sitting.scene.everyone_here:
            return Yes()
        return None if isinstance(heard, No) or command_in(heard) is Command.END else heard

    def _deal_again(self, wish: Heard) -> None:
        """The same people in the same seats, on the terms that they first agreed."""
        host, sitting, last = self._host, self._sitting, self._sitting.game
        first, seed = last.first_terms, last.rng("next game").getrandbits(63)
        self._begin(replace(last.terms, circuits=first.circuits, words=first.words, seed=seed))
        if last.phone_code:
            sitting.record(facts.PhonesOpened(last.phone_code))
        for name in last.present:
            sitting.record(facts.Joined(last.players[name]))
            if name in last.seats:
                sitting.record(facts.Seated(name, last.seats[name]))
        if isinstance(wish, Order) and wish.command in _CHANGES_OF_SEAT:
            with suppress(Restart):
                host.obey(wish)


def _despite_restarts(step: Callable[[], _Result]) -> _Result:
    while True:
        with suppress(Restart):
            return step()
