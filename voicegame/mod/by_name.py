"""The second reading, in which a player's name stands for a raised hand."""

import math

from voicegame.dialogue.table import Meanwhile
from voicegame.language import lines
from voicegame.language.heard import Command, Expect, Heard, Named, Order, Unclear, Unsigned, command_in
from voicegame.language.wording import Line
from voicegame.mod import by_number, reading
from voicegame.mod.ballot import Ballot
from voicegame.mod.offers import Offers

_WINDOW = 1.5  # seconds after the tone
_LINGER = 0.7  # after a name, for the next; and once all have voted, for a change of mind
_SAME_BREATH = 0.8  # "Tom... that one"
_MOST_IN_A_WINDOW = 24  # things heard, so that a television cannot hold the reading up
_MOST_STOPS, _MOST_WHO_ELSE = 2, 2  # for each definition, for the same reason
_ANY, _OWN = set(Command), {Command.WRONG, Command.READ, Command.CARRY_ON, Command.REPEAT}
_NAMES = Meanwhile(Expect.NAME)


class Reading:
    def __init__(self, ballot: Ballot) -> None:
        self._ballot, self._host, self._word = ballot, ballot.host, ballot.word
        self._offers = Offers()
        self._in_doubt: dict[str, tuple[int, ...]] = {}  # names, with the definitions that each may have been for
        self._only_noise = False  # "who was that?" has brought no name, so it is not asked again on this word
        self._said_back = False  # since the latest definition, so that an objection is to that
        self._said_back_until = -math.inf
        self._unsigned: int | None = None  # the definition that somebody voted for without giving a name
        self._asked_for: int | None = None  # the same, while the mod asks who that was

    def run(self) -> None:
        self._host.say(lines.VOTE_BY_NAME)
        position = 1
        while position <= len(self._word.slips):
            order = self._offer(position)
            if order is None:
                position += 1
            while order and order.command is Command.READ and order.numbers not in ((), (position,)):
                order = self._offer_out_of_order(*order.numbers)
            if order == Order(Command.READ):
                position = 1
        self._host.scene.current = None

    def _offer_out_of_order(self, position: int) -> Order | None:
        if position in reading.positions(self._word):
            return self._offer(position)
        self._host.say(lines.NO_SUCH_NUMBER, count=len(self._word.slips))
        return None

    def _offer(self, position: int) -> Order | None:
        """Read one definition and take names for it. Returns the command that broke in, if one did."""
        host, stopped, calls = self._host, 0, []

        def stops(heard: Heard) -> bool:
            calls.append(heard)
            if isinstance(heard, Named) and not heard.choice:
                return stopped < _MOST_STOPS and self._offers.latest != position and self._is_late_vote(heard)
            return command_in(heard) not in (None, Command.CARRY_ON)

        while not reading.read(host, self._word, position, Meanwhile(Expect.NAME, stops)):
            stopped += 1
            if command_in(calls[-1]) is not Command.WRONG and self._offers.well_into(calls[-1].start, host.table.began):
                self._offers.read(position, host.table.began, host.table.now)
            else:
                self._offers.broken_off(position, host.table.began, host.table.now)
            host.scene.current = on_offer = self._offers.latest or position
            if order := self._take_names(on_offer, just_read=False):
                return order
        self._offers.read(position, host.table.began, host.table.now)
        self._said_back = False
        return self._take_names(position, just_read=True)

    def _is_late_vote(self, named: Named) -> bool:
        """It stops the reading, or its owner would hear no answer and call again after the wrong definition."""
        voting = named.name in self._host.game.voters(self._word)
        news = self._word.votes.get(named.name) != self._offers.latest
        return voting and news and self._offers.too_late(named.start, self._host.table.began)

    def _take_names(self, position: int, *, just_read: bool) -> Order | None:
        """Unless the definition was `just_read`, votes are said back with its number."""
        host, ballot = self._host, self._ballot
        seconds, tone = _WINDOW if just_read and ballot.missing else _LINGER, just_read
        asked_who, asked_who_else, self._unsigned = False, 0, None
        while True:
            order, unclear = self._gather(position, seconds, tone)
            question: Line | None = None
            self._asked_for = None
            if command_in(order) is Command.WRONG and self._said_back and (ballot.amend(order) or ballot.take_back()):
                self._said_back = self._say_back(None)
                question = None if self._said_back else host.line(lines.AGAIN_FOR, position=position)
            elif order:
                return self._broken_into(order, position)
            elif self._say_back(position if just_read else None):
                if unclear and asked_who_else < _MOST_WHO_ELSE and self._somebody_to_ask_for:
                    asked_who_else, question = asked_who_else + 1, lines.AND_WHO_ELSE()
            elif self._in_doubt:
                by_number.ask_which(ballot, *self._in_doubt.popitem())
                self._say_back(None)
            elif not asked_who and (question := self._who_was_that(position, unclear)):
                self._said_back, asked_who, self._asked_for = False, True, self._unsigned
            else:
                break
            seconds, tone = self._put(question)
        if asked_who and not self._said_back:
            self._only_noise = True
        if unclear and self._said_back and not ballot.missing:
            ballot.suspect()
        return None

    def _who_was_that(self, position: int, unclear: bool) -> Line | None:
        if self._unsigned not in (None, position):
            return lines.WHO_WANTS(position=self._unsigned)
        noise = unclear and not self._only_noise and self._somebody_to_ask_for
        return lines.WHO_WAS_THAT() if self._unsigned or noise else None

    def _put(self, question: Line | None) -> tuple[float, bool]:
        """How long to listen next, and whether to sound the tone."""
        if question is None:
            return by_number.time_to_object(self._host), False
        self._host.tell(question, meanwhile=_NAMES)
        return _WINDOW, True

    def _say_back(self, offered: int | None) -> bool:
        if said := self._ballot.say_back(offered, _NAMES):
            self._said_back, self._said_back_until = True, self._host.table.now
        return said

    @property
    def _somebody_to_ask_for(self) -> bool:
        return bool(self._ballot.missing) and self._host.table.spoken

    def _broken_into(self, order: Order, position: int) -> Order | None:
        if order.command is Command.WRONG:
            self._ballot.say_back(position)
            by_number.find_the_wrong_vote(self._ballot, order)
        else:
            self._ballot.say_back()
        return None if order.command is Command.CARRY_ON else order

    def _gather(self, position: int, seconds: float, tone: bool) -> tuple[Order | None, bool]:
        """Take names until a lull. Returns the command that ended it, if any, and whether something was missed."""
        host = self._host
        closes, unclear, named_until = host.table.now + seconds, False, -math.inf
        for count in range(_MOST_IN_A_WINDOW):
            heard = host.hear(Expect.NAME, seconds, own=_ANY, tone=tone and not count)
            if isinstance(heard, Order) and heard.command not in _OWN:
                self._obey(heard)
            if heard is None or isinstance(heard, Order):
                return heard, unclear
            if isinstance(heard, Named):
                self._count(heard)
                closes, named_until = max(closes, host.table.now + _LINGER), heard.end
            elif isinstance(heard, Unsigned) and self._ballot.missing:
                if heard.start > named_until + _SAME_BREATH:
                    self._unsigned = (heard.choice and heard.choice.place) or position
            elif isinstance(heard, Unclear) and self._offers.meant(heard.start) == (position,):
                unclear = True
                closes = host.table.now if heard.start < named_until else closes  # a pile-up, so ask at once
            seconds = max(closes - host.table.now, 0.0) if host.table.spoken else 0.0
        return None, unclear

    def _obey(self, order: Order) -> None:
        """A command is heard ahead of names that were called before it, and a pause would swallow those."""
        host = self._host
        while host.table.spoken and isinstance(named := host.hear(Expect.NAME, 0.0, own=_ANY), Named):
            self._count(named)
        host.obey(order)

    def _count(self, named: Named) -> None:
        meant, vote = self._offers.meant(named.start), self._word.votes.get(named.name)
        if chosen := (named.choice.place if named.choice else self._asked_for):
            meant = (chosen,)
        if len(meant) > 1 and named.name in self._host.game.voters(self._word):
            self._in_doubt[named.name] = meant
        elif len(meant) == 1 and not (meant[0] == vote and named.start < self._said_back_until):
            self._in_doubt.pop(named.name, None)
            self._ballot.cast(named.name, meant[0], named)
