"""The mod's means: recording a fact, saying a line, hearing an answer, asking a question."""

from collections import Counter, deque
from collections.abc import Callable, Collection, Iterable
from typing import Any

from voicegame.dialogue.table import Channel, Memory, Restart, Table, Until, never
from voicegame.game import facts
from voicegame.game.player import Player
from voicegame.game.state import Game
from voicegame.game.views import Phase, Scene
from voicegame.game.word import Word
from voicegame.language import lines
from voicegame.language.heard import Command, Expect, Heard, Kind
from voicegame.language.wording import Line, Wording
from voicegame.words.dealer import Dealer

PATIENCE = 8.0  # seconds before a reminder, and again before giving up
_TIME_TO_CUT_IN = 2.5
_TRIES = 3  # at a question whose answers keep being unclear


class Host:
    def __init__(self, table: Table, memory: Memory, dealer: Dealer, news: deque[Line]) -> None:
        self.table = table
        self.memory = memory
        self.dealer = dealer
        self.news = news  # said before the next line to the room
        self.obey: Callable[[Heard], None] = lambda command: None
        self.open_phones: Callable[[], None] = lambda: None
        self.revision = 0  # counts changes to the game
        self.answers: dict[str, str] = {}  # from phones, to the scene's questions
        self.ears_covered = False
        self.in_private = False  # somebody has been called aside
        self._seconds_paused = 0.0
        self._times_said: Counter[Wording] = Counter()
        self._cut_in: Heard | None = None
        self._pointed_out_muting = False
        self.take_up(Game())

    def take_up(self, game: Game) -> None:
        self.game = game
        self.scene = Scene()
        self.announced: set[int] = set()  # the words that the table has heard spelt
        self.everyone_here = False
        self.ending = False  # the table has asked to stop early
        self.revision += 1
        self.table.seat(self.players(game.present))

    def record(self, fact: facts.Fact) -> None:
        self.game.apply(fact)  # first, so that a fact that does not fit is never saved
        self.memory.record(fact)
        self.revision += 1
        if isinstance(fact, facts.Joined | facts.Left):
            self.table.seat(self.players(self.game.present))

    def enter(self, phase: Phase, word: Word | None = None) -> None:
        if word is not self.scene.word:
            self.scene.word, self.scene.read, self.scene.unmasked = word, 0, []
        self.scene.phase, self.scene.current, self.scene.paused = phase, None, False

    @property
    def clock(self) -> float:
        """Seconds of play. It stands still in a pause."""
        return self.table.now - self._seconds_paused

    def player(self, name: str) -> Player:
        return self.game.players[name]

    def players(self, names: Iterable[str]) -> list[Player]:
        return [self.player(name) for name in names]

    def line(self, wording: Wording, **about: Any) -> Line:
        """In full the first time, then short and varied."""
        self._times_said[wording] += 1
        return wording(self._times_said[wording] - 1, **about)

    def say(self, wording: Wording, **about: Any) -> None:
        self.tell(self.line(wording, **about))

    def tell(self, line: Line, via: Channel | None = None) -> None:
        """Say a line. One that a command cuts into is said again afterwards."""
        while via is None and self.news:
            self.tell(self.news.popleft(), self.table)
        while True:
            if via in (None, self.table):
                self.scene.caption = line.text
            channel = via or self.table
            cut = channel.say(line)
            if cut and not cut.command:
                cut = channel.listen(Expect.COMMAND, _TIME_TO_CUT_IN, never, tone=True)
                if not (cut and cut.command):
                    continue
            if cut is None or (cut.command is Command.CARRY_ON and line.wording is not lines.DEFINITION):
                return
            if cut.command is Command.WRONG and line.wording is not lines.DEFINITION:
                self._cut_in = cut
                return
            if cut.command not in (Command.REPEAT, Command.CARRY_ON, Command.WRONG):
                self.obey(cut)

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
        heard = heard or (via or self.table).listen(expect, seconds, until, tone=tone)
        if heard and heard.command and heard.command not in {*own, Command.REPEAT}:
            self.obey(heard)
        return heard

    def answer(
        self,
        question: Line,
        expect: Expect,
        seconds: float | None = PATIENCE,
        *,
        own: Collection[Command] = (),
        until: Until = never,
        via: Channel | None = None,
    ) -> Heard | None:
        """Put a question once. It is put again only after a command has come in between."""
        while not until():
            self.tell(question, via)
            asked = (via or self.table).began
            heard = self.hear(expect, seconds, own=own, until=until, tone=True, via=via)
            while heard and not heard.command and heard.start < asked:  # decoded late, and meant for something else
                heard = self.hear(expect, seconds, own=own, until=until, via=via)
            if heard is None or heard.command is None or heard.command in own:
                return heard
        return None

    def ask(
        self,
        question: Line,
        expect: Expect,
        *,
        own: Collection[Command] = (),
        until: Until = never,
        via: Channel | None = None,
        needed: bool = False,
    ) -> Heard | None:
        """Patience, then a reminder, then None. If the answer is `needed`, a pause comes before one last round."""
        silences = 0
        for attempt in range(_TRIES):
            brief = attempt and not silences and expect is Expect.YESNO and via is None
            heard = self.answer(lines.YES_OR_NO() if brief else question, expect, own=own, until=until, via=via)
            if until() or (heard and heard.kind is not Kind.UNCLEAR):
                return heard
            if heard is None and not self.table.spoken:
                return None  # an empty line is meant
            silences += heard is None
            if silences == 2:
                break
        if not needed:
            return None
        self.pause(lines.NOBODY_THERE, until)
        return self.ask(question, expect, own=own, until=until, via=via)

    def confirm(self, wording: Wording, *, via: Channel | None = None, **about: Any) -> bool:
        """Only a yes is a yes."""
        heard = self.ask(self.line(wording, **about), Expect.YESNO, own={Command.WRONG}, via=via)
        return heard is not None and heard.value == "yes"

    def propose(self, wording: Wording, *, via: Channel | None = None, until: Until = never, **about: Any) -> bool:
        """Only a no is a no, and silence is waited out."""
        own = {Command.WRONG, Command.CARRY_ON}
        heard = self.ask(self.line(wording, **about), Expect.YESNO, own=own, until=until, via=via, needed=True)
        return heard is None or heard.value not in ("no", Command.WRONG)

    def pick(self, wording: Wording, count: int, via: Channel | None = None) -> int | None:
        """A position from 1 to `count`, or None if the asker thinks better of it."""
        for _ in range(_TRIES):
            heard = self.ask(self.line(wording, count=count), Expect.NUMBER, own={Command.ABSTAIN}, via=via)
            if heard is None or heard.command:
                break
            if heard.value in range(1, count + 1):
                return int(heard.value)
            self.tell(lines.NO_SUCH_NUMBER(count=count), via)
        return None

    def pause(self, wording: Wording, until: Until = never) -> None:
        """Wait without a word until somebody says to carry on, or does something on a phone."""
        if self.table.muted and wording is lines.NOBODY_THERE and not self._pointed_out_muting:
            self._pointed_out_muting = True
            self.say(lines.MUTED)
        self.say(wording)
        revision, began, self.scene.paused = self.revision, self.table.now, True
        ends = {Command.CARRY_ON, Command.PLAY}
        expect = Expect.VERDICT if self.scene.phase is Phase.REVEAL else Expect.COMMAND

        def over() -> bool:
            return until() or self.revision != revision or not self.scene.paused

        try:
            while heard := self.hear(expect, None, own={*ends, Command.PAUSE}, until=over):
                if heard.command in ends:
                    break
        finally:
            self.scene.paused = False
            self._seconds_paused += self.table.now - began
        self.say(lines.CARRYING_ON)
        if self.in_private:  # ears are open and eyes are back, so the visit has to be called again
            raise Restart
