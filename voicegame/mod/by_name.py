"""The second reading, in which a player's name stands for a raised hand."""

from voicegame.language import lines
from voicegame.language.heard import Command, Expect, Heard, Kind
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
            command = self._offer(position)
            if command is None:
                position += 1
            while command and command.command is Command.READ and command.about not in ((), (position,)):
                command = self._offer_out_of_order(int(command.about[0]))
            if command and command.command is Command.READ and not command.about:
                position = 1
        self._host.scene.current = None

    def _offer_out_of_order(self, position: int) -> Heard | None:
        if position in reading.positions(self._word):
            return self._offer(position)
        self._host.say(lines.NO_SUCH_NUMBER, count=len(self._word.slips))
        return None

    def _offer(self, position: int) -> Heard | None:
        """Read one definition and take names for it. Returns the command that broke in, if one did."""
        host, ballot = self._host, self._ballot
        reading.read(host, self._word, position)
        self._offers.append((host.table.began, position))
        after_say_back, asked_who = False, False
        while True:
            stopper, unclear = self._gather(after_say_back)
            if stopper and stopper.command is Command.WRONG and after_say_back and ballot.take_back():
                host.say(lines.AGAIN_FOR, position=position)
                after_say_back = False
            elif stopper and stopper.command is Command.WRONG:
                ballot.say_back(position)
                by_number.find_the_wrong_vote(ballot)
                return stopper
            elif stopper:
                ballot.say_back()
                return None if stopper.command is Command.CARRY_ON else stopper
            elif ballot.say_back(position):
                after_say_back = True
            elif unclear and ballot.missing and not (asked_who or self._only_noise) and host.table.spoken:
                host.say(lines.WHO_WAS_THAT)
                after_say_back, asked_who = False, True
            else:
                self._only_noise |= asked_who and not after_say_back
                if unclear and after_say_back and not ballot.missing:
                    ballot.suspect()
                return None

    def _gather(self, after_say_back: bool) -> tuple[Heard | None, bool]:
        """Take names until a lull. Returns the command that ended it, if any, and whether something was missed."""
        host = self._host
        own = {Command.WRONG, Command.READ, Command.CARRY_ON}
        linger = _LINGER if host.table.spoken else 0.0
        seconds = by_number.time_to_object(host) if after_say_back else _WINDOW
        closes, unclear = host.table.now + seconds, False
        for count in range(_MOST_IN_A_WINDOW):
            heard = host.hear(Expect.NAME, seconds, own=own, tone=not count and not after_say_back)
            if heard is None or heard.command:
                return heard, unclear
            if heard.kind is Kind.NAME:
                self._count(heard)
            unclear |= heard.kind is Kind.UNCLEAR
            seconds = linger and max(closes - host.table.now, linger if heard.kind is Kind.NAME else 0.0)
        return None, unclear

    def _count(self, name: Heard) -> None:
        """A name goes to the definition that had been read when it was spoken, however late it was decoded."""
        if earlier := [position for began, position in self._offers if began <= name.start]:
            self._ballot.cast(str(name.value), earlier[-1])
