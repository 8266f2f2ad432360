"""`voicegame history`."""

import argparse
import sys

from voicegame.folders import data_folder
from voicegame.store.history_formats import FORMATS
from voicegame.store.past_games import read_history


def configure(parser: argparse.ArgumentParser) -> None:
    formats = parser.add_mutually_exclusive_group()
    formats.add_argument("--format", choices=FORMATS, help="default: text")
    for name in ("json", "csv"):
        formats.add_argument(f"--{name}", dest="format", action="store_const", const=name, help=f"--format {name}")


def run(arguments: argparse.Namespace) -> int:
    history = read_history(data_folder(), lambda warning: print(f"voicegame: {warning}", file=sys.stderr))
    print(FORMATS[arguments.format or "text"](history), end="")
    return 0
