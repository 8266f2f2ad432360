"""A keyboard passed from player to player."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, ExitStack
from typing import Protocol

from voicegame.dialogue.table import COMMANDS, Meanwhile, Privacy, Until
from voicegame.game.player import Player
from voicegame.language.heard import Expect, Heard
from voicegame.language.typed import understand_typed
from voicegame.language.wording import Line


class Keyboard(Protocol):
    has_screen: bool

    def read_line(self, wait: float) -> str | None: ...

    def show(self, line: Line) -> None: ...

    def in_private(self) -> AbstractContextManager[None]: ...


class KeyboardAside(AbstractContextManager["KeyboardAside"]):
    """`between_keys` keeps the rest of the table going, and returns any command that is called out."""

    spoken = False
    began = 0.0

    def __init__(
        self, keyboard: Keyboard, players: Sequence[Player], between_keys: Callable[[], Heard | None], wait: float
    ) -> None:
        self._keyboard, self._players, self._between_keys, self._wait = keyboard, players, between_keys, wait
        self._screen: ExitStack | None = None
        self.privacy = Privacy.KEYBOARD if keyboard.has_screen else Privacy.PIPE

    def __exit__(self, *_: object) -> None:
        if self._screen:
            self._screen.close()

    def say(self, line: Line, meanwhile: Meanwhile = COMMANDS) -> None:
        if self._screen is None:  # only now, so that the call to the keyboard stays on the common screen
            self._screen = ExitStack()
            self._screen.enter_context(self._keyboard.in_private())
        self._keyboard.show(line)

    def listen(self, expect: Expect, seconds: float | None, until: Until, *, tone: bool) -> Heard | None:
        while not until():
            text = self._keyboard.read_line(self._wait)
            if text is not None:
                if not text and expect is Expect.READ_BACK:
                    text = "yes"  # Enter keeps what is shown
                return understand_typed(text, expect, self._players)[0] if text else None
            if command := self._between_keys():
                return command
        return None
