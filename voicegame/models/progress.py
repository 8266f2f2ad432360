"""Telling whoever waits for a download how it is going."""

import sys
from contextlib import AbstractContextManager


class Progress(AbstractContextManager["Progress"]):
    """One line, redrawn on a terminal; in a log, a line for each quarter."""

    def __init__(self, label: str, total: int) -> None:
        self._label = label
        self._total = total
        self._terminal = sys.stderr.isatty()
        self._shown = 0

    def __exit__(self, *_: object) -> None:
        if self._terminal and self._shown:
            print(file=sys.stderr)

    def reach(self, done: int) -> None:
        percent = 100 * done // self._total
        if self._total < 1e6 or percent < self._shown + (1 if self._terminal else 25 - self._shown % 25):
            return
        self._shown = percent
        line = f"  {self._label}: {percent}% of {self._total / 1e6:.0f} MB"
        print(f"\r{line}" if self._terminal else f"{line}\n", end="", file=sys.stderr, flush=True)
