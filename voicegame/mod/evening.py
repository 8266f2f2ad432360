"""A whole sitting: waking, carrying on or sitting down, games, and good night."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from voicegame.dialogue.host import Host
from voicegame.dialogue.remote import Phones
from voicegame.dialogue.table import Restart, never
from voicegame.errors import Refusal
from voicegame.game import facts
from voicegame.game.player import Player
from voicegame.game.rules import Terms
from voicegame.game.state import Game
from voicegame.language import lines
from voicegame.language.heard import Command, Expect, Heard, Kind
from voicegame.mod import commands, joining, reveal, rounds, terms
from voicegame.mod.switchboard import Switchboard
from voicegame.words.dealer import Dealer

_Result = TypeVar("_Result")
_CHANGES_OF_SEAT = {Command.NEW_PLAYER, Command.LEAVING, Command.USE_PHONES}


@dataclass(frozen=True)
class Plan:
    terms: Terms
    players: Sequence[Player] = ()  # with none, they join by voice
    resume: bool | None = None  # None: ask, if there is a game to resume
    phones: bool = False


class Evening:
    def __init__(
        self, host: Host, phones: Phones | None = None, open_decks: Callable[[tuple[str, ...]], Dealer] | None = None
    ) -> None:
        """`open_decks` lets a resumed game go on with its own decks, where those are not the plan's."""
        self._host, self._dealer, self._open_decks = host, host.dealer, open_decks
        self._switchboard = phones and Switchboard(host, phones)
        host.obey = partial(commands.obey, host)
        host.open_phones = self._open_phones
        if self._switchboard:
            host.table.meanwhile = self._switchboard.attend

    def wait_to_be_woken(self, plan: Plan) -> None:
        """An interrupted game does not wait: it is offered at once."""
        host = self._host

        def wait() -> None:
            while (heard := host.table.listen(Expect.WAKE, None, never, tone=False)) and not heard.command:
                pass

        if self._unfinished(plan) is None:
            _despite_restarts(wait)

    def host(self, plan: Plan) -> Game:
        """Play until the table has had enough. Returns the last game."""
        host = self._host
        host.take_up(Game())
        host.dealer = self._dealer
        host.table.prepare((wording.fixed_parts() for wording in lines.REPLIES), standing=True)
        if not _despite_restarts(lambda: self._resume(plan)):
            self._begin(plan.terms)
            _despite_restarts(lambda: self._sit_down(plan))
        agreed = host.game.terms
        rounds.play(host)
        while not host.ending and host.game.present and (wish := _despite_restarts(self._another)):
            self._deal_again(agreed.circuits, wish)
            rounds.play(host)
        _despite_restarts(lambda: host.say(lines.GOODBYE))
        return host.game

    def _begin(self, agreed: Terms) -> None:
        self._host.memory.begin()
        self._host.take_up(Game())
        self._host.record(facts.Agreed(agreed))

    def _unfinished(self, plan: Plan) -> Game | None:
        game = Game(self._host.memory.unfinished())
        return game if game.present and game.draws and plan.resume is not False else None

    def _open_phones(self) -> None:
        if self._switchboard:
            self._switchboard.open()
        else:
            self._host.say(lines.NO_PHONES)

    def _resume(self, plan: Plan) -> bool:
        host = self._host
        if (game := self._unfinished(plan)) is None:
            return False
        if host.ending:
            return True
        host.take_up(game)
        if game.phone_code and self._switchboard:
            self._switchboard.open(aloud=False)
        names = host.players(game.present)
        if not (plan.resume or host.propose(lines.OFFER_RESUME, until=lambda: host.everyone_here, names=names)):
            return False
        host.say(lines.RESUMED)
        if self._open_decks and game.terms.decks != plan.terms.decks:
            try:
                host.dealer = self._open_decks(game.terms.decks)
            except Refusal:
                host.say(lines.DECK_GONE)
        if game.scored:
            host.tell(reveal.scores(host))
        if plan.phones and not game.phone_code:
            self._open_phones()
        return True

    def _sit_down(self, plan: Plan) -> None:
        host = self._host
        if host.ending:
            return
        host.say(lines.HELLO)
        joining.seat_listed(host, plan.players)  # before any phone can take one of their names for a new one
        if plan.phones and not host.game.phone_code:
            self._open_phones()
        if not plan.players:
            joining.seat_newcomers(host)
            terms.agree(host)
            return
        if plan.phones:
            joining.wait_for_phones(host)
        joining.call_the_roll(host)
        host.tell(terms.summary(host))

    def _another(self) -> Heard | None:
        """What was said, if it means another game."""
        host = self._host
        host.everyone_here = False
        own = {Command.PLAY, Command.END, Command.CARRY_ON, Command.ONE_MORE_CIRCUIT, *_CHANGES_OF_SEAT}
        heard = host.ask(lines.PLAY_AGAIN(), Expect.VERDICT, own=own, until=lambda: host.everyone_here)
        if host.everyone_here:
            return Heard(Kind.YESNO, "yes")
        return None if heard and heard.value in ("no", Command.END) else heard

    def _deal_again(self, circuits: int, wish: Heard) -> None:
        """The same people in the same seats, on the terms that they first agreed."""
        host, last = self._host, self._host.game
        self._begin(replace(last.terms, circuits=circuits, seed=last.chance("next game").getrandbits(63)))
        if last.phone_code:
            host.record(facts.PhonesOpened(last.phone_code))
        for name in last.present:
            host.record(facts.Joined(last.players[name]))
            if name in last.seats:
                host.record(facts.Seated(name, last.seats[name]))
        if wish.command in _CHANGES_OF_SEAT:
            with suppress(Restart):
                host.obey(wish)


def _despite_restarts(step: Callable[[], _Result]) -> _Result:
    while True:
        with suppress(Restart):
            return step()
