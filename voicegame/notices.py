"""Remarks that are not a command's output."""

import sys

from voicegame.plain import plain


def notify(text: str) -> None:
    print(plain(text), file=sys.stderr, flush=True)
