"""Lines to and from a terminal or a pipe, without ever blocking for long."""

import os
import select
import termios
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from voicegame.dialogue.table import TableGone
from voicegame.language.wording import Line
from voicegame.plain import plain

_STDIN = 0
_LONGEST_LINE = 4096  # bytes; the rest of a longer one is dropped
# The alternate screen has no scrollback, so nothing typed there can be found afterwards.
_HIDE, _WIPE_AND_RETURN = "\x1b[?1049h\x1b[H\x1b[2J", "\x1b[H\x1b[2J\x1b[?1049l"


class Terminal:
    def __init__(self) -> None:
        self.has_screen = os.isatty(_STDIN)
        self._pending = b""
        self._ended = False
        self._private_screen: int | None = None

    def read_line(self, wait: float) -> str | None:
        """None if no whole line comes within `wait` seconds. Raises TableGone at the end of input."""
        while b"\n" not in self._pending:
            if self._ended:
                time.sleep(wait)
                raise TableGone
            try:
                if not select.select([_STDIN], [], [], wait)[0]:
                    return None
                chunk = os.read(_STDIN, _LONGEST_LINE)
            except OSError:
                chunk = b""
            self._ended = not chunk
            self._pending = self._pending[:_LONGEST_LINE] + (chunk or (b"\n" if self._pending else b""))
        line, _, self._pending = self._pending.partition(b"\n")
        try:
            return plain(line.decode("utf-8-sig"))
        except UnicodeDecodeError:
            return plain(line.decode("cp1252", errors="replace"))

    def show(self, line: Line) -> None:
        self.write(f"{plain(line.text)}\n")

    def write(self, text: str) -> None:
        if self._private_screen is None:
            print(text, end="", flush=True)
        else:
            os.write(self._private_screen, text.encode(errors="replace"))

    @contextmanager
    def in_private(self) -> Iterator[None]:
        """Until this ends, text goes to a screen that is then wiped, and never to a log that stdout may be."""
        if not self.has_screen:
            yield
            return
        self._private_screen = screen = os.dup(_STDIN)
        self.write(_HIDE)
        try:
            yield
        finally:
            self._private_screen, self._pending = None, b""
            with suppress(OSError, termios.error):  # the terminal may have hung up
                termios.tcflush(screen, termios.TCIFLUSH)  # half a fake must not greet the next player
                os.write(screen, _WIPE_AND_RETURN.encode())
            os.close(screen)
