"""One word played on paper, written down as JSON."""

import difflib
import json
from typing import Any

from voicegame.errors import Refusal
from voicegame.game.rules import MOST_PLAYERS, RULES, Rules
from voicegame.game.scoring import Slip, word_points
from voicegame.json_text import NotJson, Pairs, json_values
from voicegame.plain import folded, plain

LARGEST_SHEET = 100_000

# Each key, with other names that somebody might give it. To pass over one of those would quietly change the points.
_SHEET_KEYS = {
    "rules": ("ruleset",),
    "players": ("names",),
    "mod": ("moderator", "dealer", "host", "picker"),
    "definitions": ("defs", "slips"),
    "votes": ("voters", "guesses", "picks", "ballots"),
}
_SLIP_KEYS = {
    "real": ("true", "truth", "correct"),
    "authors": ("by", "writer", "writers", "player", "players", "name", "names"),
    "text": (),
}
_REMARKS = {"note", "notes"}  # a letter away from "votes"


class _Impossible(Exception):
    pass


def sheet_points(text: str, name: str) -> dict[str, int]:
    """Every player's points, in the order of "players"."""
    try:
        values = json_values(text)
    except NotJson as cause:
        raise Refusal(f"{name} {cause}") from None
    try:
        if len(values) != 1:
            raise _Impossible("it should hold one word, as one JSON object" if values else "it is empty")
        return _points(_fields(values[0], "the sheet", _SHEET_KEYS))
    except _Impossible as cause:
        raise Refusal(f"{name}: {cause}") from None


def _points(sheet: dict[str, Any]) -> dict[str, int]:
    for key in ("rules", "players", "definitions"):
        if key not in sheet:
            raise _Impossible(f'"{key}" is missing (see voicegame score --help)')
    rules, players = _rules(sheet["rules"]), _players(sheet["players"])
    mod = _player(sheet["mod"], players, "the mod") if sheet.get("mod", "") != "" else None
    slips = _slips(sheet["definitions"], players, mod)
    return word_points(rules, players.values(), slips, _votes(sheet.get("votes", Pairs()), players, mod, len(slips)))


def _fields(value: Any, what: str, keys: dict[str, tuple[str, ...]]) -> dict[str, Any]:
    """The known keys of an object, without those that are null."""
    if not isinstance(value, Pairs):
        raise _Impossible(f"{what} should be an object in {{braces}}, not {_shown(value)}")
    meant = {name: key for key, others in keys.items() for name in (key, *others)}
    fields: dict[str, Any] = {}
    for written, item in value:
        key = _same(written)
        if key in fields:
            raise _Impossible(f'{what} has "{key}" twice')
        if key in keys:
            fields[key] = item
        elif key not in _REMARKS and (near := [key] if key in meant else _like(key, list(keys))):
            raise _Impossible(f'{what} has the unknown key {_shown(written)}; did you mean "{meant[near[0]]}"?')
        elif key in _SHEET_KEYS:
            raise _Impossible(f'{what} has "{key}", which belongs outside "definitions"')
    return {key: item for key, item in fields.items() if item is not None}


def _like(key: str, known: list[str]) -> list[str]:
    return difflib.get_close_matches(key[:30], known, n=1, cutoff=0.66)


def _rules(value: Any) -> Rules:
    for name, rules in RULES.items():
        if isinstance(value, str) and folded(value) == folded(name):
            return rules
    raise _Impossible(f"unknown rules {_shown(value)}; they can be {' or '.join(RULES)}")


def _players(value: Any) -> dict[str, str]:
    """Each name as it is written, under the form by which it is recognised elsewhere on the sheet."""
    players: dict[str, str] = {}
    for name in _list(value, '"players"'):
        if not isinstance(name, str) or not _same(name):
            raise _Impossible(f'"players" should be names in quotes, not {_shown(name)}')
        if _same(name) in players:
            raise _Impossible(f'{_shown(name)} is in "players" twice')
        players[_same(name)] = name.strip()
    if not 1 <= len(players) <= MOST_PLAYERS:
        raise _Impossible(f"there are {len(players)} players, and a table has from 1 to {MOST_PLAYERS}")
    return players


def _player(name: Any, players: dict[str, str], role: str) -> str:
    if not isinstance(name, str):
        raise _Impossible(f"{role} should be a name in quotes, not {_shown(name)}")
    if _same(name) not in players:
        raise _Impossible(f"{role}, {_shown(name)}, is not one of the players")
    return players[_same(name)]


def _slips(value: Any, players: dict[str, str], mod: str | None) -> list[Slip]:
    slips: list[Slip] = []
    written: set[str] = set()
    for position, item in enumerate(_list(value, '"definitions"'), 1):
        what = f"definition {position}"
        fields = _fields(item, what, _SLIP_KEYS)
        text, real = fields.get("text", ""), fields.get("real", False)
        if not isinstance(text, str):
            raise _Impossible(f'"text" of {what} should be in quotes, not {_shown(text)}')
        if not isinstance(real, bool):
            raise _Impossible(f'"real" of {what} should be true or false, not {_shown(real)}')
        names = _list(fields.get("authors", []), f'"authors" of {what}')
        authors = tuple(_player(name, players, f"an author of {what}") for name in names)
        for author in authors:
            if author == mod:
                raise _Impossible(f"{_shown(author)} is the mod, and cannot be an author of {what}")
            if author in written:
                raise _Impossible(f"{_shown(author)} is an author twice, and a player hands in only one definition")
            written.add(author)
        slips.append(Slip(text, authors, real))
    if (count := sum(slip.real for slip in slips)) != 1:
        raise _Impossible(f'exactly one definition must have "real": true, and {count or "none"} do')
    return slips


def _votes(value: Any, players: dict[str, str], mod: str | None, last: int) -> dict[str, int | None]:
    if not isinstance(value, Pairs):
        raise _Impossible(f'"votes" should be an object such as {{"Ann": 1}}, not {_shown(value)}')
    votes: dict[str, int | None] = {}
    for name, vote in value:
        voter = _player(name, players, "a voter")
        if voter in votes:
            raise _Impossible(f"{_shown(voter)} votes twice")
        if vote is not None and voter == mod:
            raise _Impossible(f"{_shown(voter)} is the mod, and has no vote")
        if vote is not None and not (type(vote) is int and 1 <= vote <= last):
            raise _Impossible(
                f"the vote of {_shown(voter)} should be a whole number from 1 to {last}, not {_shown(vote)}"
            )
        votes[voter] = vote
    return votes


def _list(value: Any, what: str) -> list[Any]:
    if type(value) is not list:
        raise _Impossible(f"{what} should be a list in [brackets], not {_shown(value)}")
    return value


def _same(name: str) -> str:
    return plain(name).casefold()


def _shown(value: Any) -> str:
    if isinstance(value, list):
        return "an object" if isinstance(value, Pairs) else "a list"
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= 40 else f"{text[:37]}..."
