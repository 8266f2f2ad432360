"""The same game, typed and printed."""

import math
import time
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import replace

from voicegame.dialogue.table import COMMANDS, Backstage, Cue, Meanwhile, TableGone, Until
from voicegame.frontends.terminal.console import Terminal
from voicegame.frontends.terminal.keyboard import KeyboardAside
from voicegame.game.player import Player
from voicegame.language.dictation import Draft
from voicegame.language.heard import Command, Expect, Heard, Named, Unclear
from voicegame.language.typed import understand_typed
from voicegame.language.wording import Line

_POLL = 0.02
_SECONDS_A_LETTER = 0.03
_SLOWER_THAN_SPEECH = 2
_TRIES = 3
_HINTS = {
    Expect.NAME: "names, or Enter",
    Expect.NUMBER: "a number",
    Expect.FAVOURITE: "a number or a name",
    Expect.YESNO: "yes or no",
    Expect.TERMS: "yes, or a choice",
    Expect.NEWCOMER: "a name, or Enter",
    Expect.WAKE: "let's play",
}


class TypedTable:
    """Every prompt waits for a line, unless the game is paced for phones, when it moves on as it would aloud."""

    spoken = False
    muted = False

    def __init__(self, terminal: Terminal, backstage: Backstage) -> None:
        self.began = 0.0
        self._terminal, self._backstage = terminal, backstage
        self._heard: deque[Heard] = deque()

    @property
    def now(self) -> float:
        return time.monotonic()

    def say(self, line: Line, meanwhile: Meanwhile = COMMANDS) -> None:
        self.began = self.now
        ends = self.began + _SECONDS_A_LETTER * len(line.text) + (meanwhile.hold or 0.0)
        self._terminal.show(line)
        self._attend()
        while self._backstage.phones_open and self.now < ends and not meanwhile.until():
            time.sleep(_POLL)
            self._attend()

    def listen(self, expect: Expect, seconds: float | None, until: Until, *, tone: bool) -> Heard | None:
        deadline = self.now + _SLOWER_THAN_SPEECH * seconds if seconds and self._backstage.phones_open else math.inf
        for tries_left in reversed(range(_TRIES)):
            if self._heard or seconds == 0 or until():
                break
            text = self._read(_HINTS.get(expect, "Enter, or a command"), lambda: until() or self.now >= deadline)
            if not text:
                break
            meanings = understand_typed(text, expect, self._backstage.seated)
            if type(meanings[0]) is Unclear and tries_left:
                self._terminal.write("(Not understood. Type help to see what you can say.)\n")
            else:
                self._heard.extend(meanings)
        return self.waiting()

    def waiting(self) -> Heard | None:
        return replace(self._heard.popleft(), start=self.now) if self._heard else None

    def _read(self, hint: str, over: Until) -> str | None:
        self._terminal.write(f"[{hint}] ")
        text = None
        try:
            while text is None and not over():
                try:
                    text = self._terminal.read_line(_POLL)
                except TableGone:
                    if not self._backstage.phones_open:  # phones can play on without the terminal
                        raise
                self._attend()
        finally:
            if text is None or not self._terminal.has_screen:
                self._terminal.write(f"{text or ''}\n")
        return text

    def aside(self, *, typed: bool) -> KeyboardAside:
        return KeyboardAside(self._terminal, self._backstage.seated, self._attend, _POLL)

    def _attend(self) -> None:
        self._backstage.attend()

    def prepare(self, lines: Iterable[Line], *, wait: bool = False, standing: bool = False) -> None:
        """Print needs no rendering."""

    def cue(self, cue: Cue) -> None:
        """Print has no sounds."""

    def adjust(self, command: Command) -> None:
        """Print has no pace or volume."""

    def take_down(self, draft: Draft) -> None:
        """Typed words are not misheard."""

    def learn(self, player: Player) -> Player:
        return player

    def knows_voice(self, player: Player) -> bool:
        return False

    def vote_stood(self, vote: Named) -> None:
        """Print has no voices."""

    def clash(self, player: Player, others: Sequence[Player]) -> None:
        """Typed names cannot be misheard."""
