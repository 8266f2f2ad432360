"""The mod's voice and ears: saying a line, hearing what comes, and pausing."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from functools import partial
from types import UnionType
from typing import Any, TypeVar

from voicegame.dialogue.pointing import placed
from voicegame.dialogue.switchboard import Switchboard
from voicegame.dialogue.table import COMMANDS, Channel, Meanwhile, Restart, Table, Until, never
from voicegame.game.player import Player
from voicegame.game.scene import Phase, Scene
from voicegame.game.state import Game
from voicegame.game.word import Word
from voicegame.language import lines
from voicegame.language.heard import Command, Expect, Heard, Interruption, Named, Order, Unclear, command_in
from voicegame.language.wording import Line, Wording

_TIME_TO_CUT_IN = 2.5
_AFTER_A_HAIL, _AFTER_A_YES = 1.2, 5.0  # seconds for the request, before and after "Yes?"
_AFTER_A_MUMBLE, _MOST_OVERTIME = 1.5, 4.0  # by which a window stays open, each time and in all

_Kind = TypeVar("_Kind", bound=Heard)


class Host:
    def __init__(self, table: Table, switchboard: Switchboard, obey: Callable[["Host", Order], None]) -> None:
        self.table, self.switchboard, self.sitting = table, switchboard, switchboard.sitting
        self.ears_covered = False
        self.invited = False  # this evening's table has heard the address for phones
        self.in_private = False  # somebody has been called aside
        self.votes_that_stood: list[Named] = []  # on the last word, which may yet be reopened
        self.obey: Callable[[Order], None] = partial(obey, self)
        self._seconds_paused = 0.0
        self._times_said: Counter[Wording] = Counter()
        self._cut_in: Heard | None = None
        self._pointed_out_muting = False
        self._last_said: Line | None = None  # to the room

    @property
    def game(self) -> Game:
        return self.sitting.game

    @property
    def scene(self) -> Scene:
        return self.sitting.scene

    @property
    def clock(self) -> float:
        """Seconds of play. It stands still in a pause."""
        return self.table.now - self._seconds_paused

    @property
    def latest_read(self) -> Word | None:
        """The word whose definitions the table means by their numbers."""
        word = self.scene.word
        return word if word and word.slips else next(reversed(self.game.scored), None)

    def player(self, name: str) -> Player:
        return self.game.players[name]

    def players(self, names: Iterable[str]) -> list[Player]:
        return [self.player(name) for name in names]

    def line(self, wording: Wording, **about: Any) -> Line:
        """In full the first time, then short and varied."""
        self._times_said[wording] += 1
        return wording(self._times_said[wording] - 1, **about)

    def next_line(self, wording: Wording, **about: Any) -> Line:
        """What `line` will give, so that it can be rendered ahead."""
        return wording(self._times_said[wording], **about)

    def say(self, wording: Wording, **about: Any) -> None:
        self.tell(self.line(wording, **about))

    def tell(self, line: Line, via: Channel | None = None, meanwhile: Meanwhile = COMMANDS) -> bool:
        """Say a line. One that a command cuts into is said again afterwards.

        False if it was stopped by something that will be the next thing heard.
        """
        if via is None:
            self._tell_news()
        while True:
            if via in (None, self.table):
                self.scene.caption, self._last_said = line.text, line
            channel = via or self.table
            cut = channel.say(line, meanwhile)
            if cut is None:
                return True
            if isinstance(cut, Interruption):
                cut = channel.listen(Expect.COMMAND, _TIME_TO_CUT_IN, never, tone=True)
            cut = self._completed(cut, channel, meanwhile.expect)
            objection = command_in(cut) is Command.WRONG and line.wording is not lines.DEFINITION
            if cut and (objection or meanwhile.stops(cut)):
                self._cut_in = cut
                if line.wording not in lines.ESSENTIAL or meanwhile.stops(cut):
                    return False
            elif command_in(cut) is Command.CARRY_ON and line.wording not in lines.ESSENTIAL:
                return True
            elif isinstance(cut, Order) and cut.command not in (Command.REPEAT, Command.CARRY_ON, Command.WRONG):
                self.obey(cut)

    def draw_breath(self, line: Line) -> None:
        """Do whatever would delay the line, so that what screens show next comes with its first word."""
        self._tell_news()
        self.table.prepare([replace(line, parts=line.parts[:1])], wait=True)

    def _tell_news(self) -> None:
        while self.sitting.news:
            self.tell(self.sitting.news.popleft(), self.table)

    def hear(
        self,
        expect: Expect,
        seconds: float | None,
        *,
        own: Collection[Command] = (),
        until: Until = never,
        tone: bool = False,
        via: Channel | None = None,
    ) -> Heard | None:
        """The next thing heard. A command is obeyed first, unless the caller has its `own` use for it."""
        heard, self._cut_in = self._cut_in, None
        channel = via or self.table
        if heard is None and seconds is None and via is None and self.switchboard.phones_open:
            heard = self._between_news(expect, until, tone)
        elif heard is None:
            heard = self._completed(channel.listen(expect, seconds, until, tone=tone), channel, expect)
        if isinstance(heard, Order) and heard.command not in {*own, Command.REPEAT}:
            self.obey(heard)
        return heard

    def _between_news(self, expect: Expect, until: Until, tone: bool) -> Heard | None:
        """Phones are greeted as they join. Saved up, the greetings would delay the start."""
        news, heard = self.sitting.news, None
        while heard is None:
            heard = self.table.listen(expect, None, lambda: until() or bool(news), tone=tone)
            if heard or until() or not news:
                return self._completed(heard, self.table, expect)
            self.tell(news.popleft(), self.table, Meanwhile(expect, lambda heard: isinstance(heard, Order)))
            heard, self._cut_in, tone = self._cut_in, None, False
        return heard

    def window(
        self,
        expect: Expect,
        seconds: float,
        *,
        own: Collection[Command] = (),
        until: Until = never,
        stray: type | UnionType = Unclear,
    ) -> Heard | None:
        """Like `hear`, but a `stray` sound closes nothing. The last is returned if nothing else comes."""
        opened, ignored = self.table.now, None
        closes = opened + seconds
        while heard := self.hear(
            expect, max(closes - self.table.now, 0.0) if ignored else seconds, own=own, until=until
        ):
            if not (isinstance(heard, stray) and self.table.spoken):
                return heard
            ignored = heard
            closes = min(max(closes, heard.end + _AFTER_A_MUMBLE), opened + seconds + _MOST_OVERTIME)
        return ignored

    def waiting(self, kind: type[_Kind]) -> _Kind | None:
        """The next thing, if it has been heard already and is of this kind."""
        self._cut_in = self._cut_in or self.table.waiting()
        if not isinstance(heard := self._cut_in, kind):
            return None
        self._cut_in = None
        return heard

    def repeat_if_asked(self, heard: Heard | None) -> None:
        if command_in(heard) is Command.REPEAT and self._last_said:
            self.tell(self._last_said)

    def _completed(self, heard: Heard | None, channel: Channel, expect: Expect) -> Heard | None:
        """With the request that follows a bare "hey mod", and with a number for any definition that was pointed at."""
        if command_in(heard) is Command.HAIL:
            request = channel.listen(expect, _AFTER_A_HAIL, never, tone=False) if self.table.spoken else None
            request = request or channel.say(lines.YES_WHAT(), Meanwhile(expect))
            heard = request or channel.listen(expect, _AFTER_A_YES, never, tone=True) or heard
        return heard and placed(heard, self.latest_read, favouring=self.scene.favouring)

    def pause(self, wording: Wording, until: Until = never, seconds: float | None = None) -> None:
        """Wait without a word until somebody says to carry on, or does something on a phone, or for `seconds`."""
        if self.table.muted and wording is lines.NOBODY_THERE and not self._pointed_out_muting:
            self._pointed_out_muting = True
            self.say(lines.MUTED)
        self.say(wording)
        revision, began, self.scene.paused = self.sitting.revision, self.table.now, True
        ends = {Command.CARRY_ON, Command.PLAY}
        expect = Expect.VERDICT if self.scene.phase is Phase.REVEAL else Expect.COMMAND

        def over() -> bool:
            return until() or self.sitting.revision != revision or not self.scene.paused

        try:
            while heard := self.hear(expect, seconds, own={*ends, Command.PAUSE}, until=over):
                if command_in(heard) in ends:
                    break
                self.repeat_if_asked(heard)
        finally:
            self.scene.paused = False
            self._seconds_paused += self.table.now - began
        self.say(lines.CARRYING_ON)
        if self.in_private:  # ears are open and eyes are back, so the visit has to be called again
            raise Restart
