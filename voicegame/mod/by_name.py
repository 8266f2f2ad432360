"""The second reading, in which a player's name stands for a raised hand."""

from voicegame.language import lines
from voicegame.language.heard import Command, Expect, Named, Order, Unclear, command_in
from voicegame.mod import by_number, reading
from voicegame.mod.ballot import Ballot

_WINDOW = 1.5  # seconds after the tone
_LINGER = 0.7  # after a name, for the next
_MOST_IN_A_WINDOW = 24  # things heard, so that a television cannot hold the reading up


class Reading:
    def __init__(self, ballot: Ballot) -> None:
        self._ballot, self._host, self._word = ballot, ballot.host, ballot.word
        self._offers: list[tuple[float, int]] = []  # when each definition began, on the clock of captured samples
        self._only_noise = False  # "who was that?" has brought no name, so it is not asked again on this word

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
        host, ballot = self._host, self._ballot
        reading.read(host, self._word, position)
        self._offers.append((host.table.began, position))
        after_say_back = asked_who = False
        while True:
            order, unclear = self._gather(after_say_back)
            if command_in(order) is Command.WRONG and after_say_back and ballot.take_back():
                host.say(lines.AGAIN_FOR, position=position)
                after_say_back = False
            elif order:
                return self._broken_into(order, position)
            elif ballot.say_back(position):
                after_say_back = True
            elif unclear and not asked_who and self._worth_asking_who:
                host.say(lines.WHO_WAS_THAT)
                after_say_back, asked_who = False, True
            else:
                break
        if asked_who and not after_say_back:
            self._only_noise = True
        if unclear and after_say_back and not ballot.missing:
            ballot.suspect()
        return None

    @property
    def _worth_asking_who(self) -> bool:
        return bool(self._ballot.missing) and self._host.table.spoken and not self._only_noise

    def _broken_into(self, order: Order, position: int) -> Order | None:
        if order.command is Command.WRONG:
            self._ballot.say_back(position)
            by_number.find_the_wrong_vote(self._ballot)
        else:
            self._ballot.say_back()
        return None if order.command is Command.CARRY_ON else order

    def _gather(self, after_say_back: bool) -> tuple[Order | None, bool]:
        """Take names until a lull. Returns the command that ended it, if any, and whether something was missed."""
        host = self._host
        own = {Command.WRONG, Command.READ, Command.CARRY_ON}
        seconds = by_number.time_to_object(host) if after_say_back else _WINDOW
        closes, unclear = host.table.now + seconds, False
        for count in range(_MOST_IN_A_WINDOW):
            heard = host.hear(Expect.NAME, seconds, own=own, tone=not count and not after_say_back)
            if heard is None or isinstance(heard, Order):
                return heard, unclear
            if isinstance(heard, Named):
                self._count(heard)
                closes = max(closes, host.table.now + _LINGER)
            unclear |= isinstance(heard, Unclear)
            seconds = max(closes - host.table.now, 0.0) if host.table.spoken else 0.0
        return None, unclear

    def _count(self, named: Named) -> None:
        """A name goes to the definition that had been read when it was spoken, however late it was decoded."""
        if earlier := [position for began, position in self._offers if began <= named.start]:
            self._ballot.cast(named.name, earlier[-1])
