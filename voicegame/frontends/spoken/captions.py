"""What the room hears, in print. Nothing private is ever shown."""

from collections.abc import Callable

from voicegame.language.heard import Heard, Pointed, Unclear, described
from voicegame.language.wording import Line
from voicegame.plain import plain


class Captions:
    def __init__(self, write: Callable[[str], None]) -> None:
        self._write = write

    def saying(self, line: Line, *, private: bool) -> None:
        if not private:
            self._write(f"Mod: {plain(line.text)}")

    def said(self, line: Line) -> None:
        """The caption went up when the line began."""

    def tone(self) -> None:
        """The tone needs no caption."""

    def understood(self, heard: Heard, *, private: bool) -> None:
        if not private and not isinstance(heard, Unclear | Pointed):
            _, value, about = described(heard)
            self._write(plain(f"(heard: {' '.join(map(str, (value, *about)))})"))
