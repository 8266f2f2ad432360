"""`voicegame history`."""

import argparse
import sys

from voicegame.cli.options import whole_number
from voicegame.folders import data_folder
from voicegame.store.history_formats import FORMATS, RECAP_FORMATS
from voicegame.store.past_games import read_history
from voicegame.store.recap import read_recap

_LATEST = "last"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", nargs="?", type=_game, metavar="GAME", help="a number, or last: that game word by word")
    formats = parser.add_mutually_exclusive_group()
    formats.add_argument("--format", choices=FORMATS, help="default: text")
    for name in ("json", "csv"):
        formats.add_argument(f"--{name}", dest="format", action="store_const", const=name, help=f"--format {name}")


def _game(text: str) -> int | str:
    return text if text == _LATEST else whole_number(1, 999_999_999)(text)


def run(arguments: argparse.Namespace) -> int:
    form, game = arguments.format or "text", arguments.game
    if game is None:
        print(FORMATS[form](read_history(data_folder(), _warn)), end="")
    else:
        print(RECAP_FORMATS[form](read_recap(data_folder(), None if game == _LATEST else game, _warn)), end="")
    return 0


def _warn(warning: str) -> None:
    print(f"voicegame: {warning}", file=sys.stderr)
