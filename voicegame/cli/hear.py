"""`voicegame hear`: what the mod understands, through the very path that live play uses."""

import argparse
import json
import sys
from collections.abc import Iterator
from pathlib import Path

from voicegame.audio.samples import Block, DeviceLost
from voicegame.audio.sound_card import SoundCard
from voicegame.audio.sound_files import read_blocks
from voicegame.cli.ears import open_ear
from voicegame.cli.options import add_listening_options
from voicegame.cli.players import parse_players
from voicegame.errors import Refusal
from voicegame.frontends.spoken.clashes import clash
from voicegame.frontends.spoken.ear import Ear
from voicegame.frontends.spoken.vocabularies import check_sayable
from voicegame.game.player import Player
from voicegame.language.heard import Expect, Heard, Unclear, described

_EXPECTATIONS = [str(expect) for expect in (Expect.NAME, Expect.NUMBER, Expect.YESNO, Expect.DICTATION)]


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="WAV or FLAC (default: the microphone)")
    parser.add_argument("--players", metavar="A,B,C", help="names, each with its sound if need be: Ann,Niamh=neev")
    parser.add_argument("--expect", choices=_EXPECTATIONS, default="name", help="what to listen for (default: name)")
    parser.add_argument("--mic", metavar="NAME", help="part of the microphone's name")
    add_listening_options(parser)


def run(arguments: argparse.Namespace) -> int:
    expect = Expect(arguments.expect)
    if expect is Expect.NAME and arguments.players is None:
        raise Refusal("say whose names to listen for, as in --players Ann,Bob")
    players = [] if arguments.players is None else parse_players(arguments.players)
    notices: list[str] = []  # held back, so that a refusal is the only line
    ear = open_ear(arguments.engine, arguments.model, arguments.barge_in, arguments.echo_delay, notify=notices.append)
    notices += _seat(ear, players)
    ear.expect(expect)
    for block in read_blocks(arguments.file) if arguments.file else _microphone(arguments.mic):
        while notices:
            print(notices.pop(0), file=sys.stderr)
        _show(ear.feed(block))
    _show(ear.finish())
    return 0


def _seat(ear: Ear, players: list[Player]) -> Iterator[str]:
    """Yields a warning for each clash."""
    for seat, player in enumerate(players):
        check_sayable(player)
        if other := clash(player, players[:seat]):
            yield f"{player.name} sounds very like '{other}'; a game would offer a call name."
    ear.seat(players)


def _microphone(name: str | None) -> Iterator[Block]:
    with SoundCard(mic=name) as card:
        print(f"Listening to {card.latest.names['microphone']}. Ctrl-C stops.", file=sys.stderr)
        try:
            while True:
                yield card.capture()
        except DeviceLost as lost:
            raise Refusal(str(lost)) from lost


def _show(understood: list[Heard]) -> None:
    for heard in understood:
        if isinstance(heard, Unclear):
            print(f"{heard.start:.1f} s: something was said that was not understood", file=sys.stderr)
            continue
        kind, value, about = described(heard)
        times = {"start": heard.start, "end": heard.end, "decided": heard.decided}
        line = {key: round(time, 2) for key, time in times.items()} | {"kind": kind, "value": value}
        print(json.dumps(line | ({"about": about} if about else {})), flush=True)
