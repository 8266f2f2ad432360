"""What a typed line means. Nobody types table talk, and nothing typed is misheard."""

import re
from collections.abc import Sequence
from dataclasses import replace

from voicegame.game.player import Player
from voicegame.language import phrases
from voicegame.language.dictation import fake_or_request
from voicegame.language.heard import MEETING, Expect, Heard, Newcomer, Unclear
from voicegame.language.intents import parsed, read
from voicegame.plain import plain

_SHORTHAND = {"y": "yes", "n": "no", "done": "that's everyone"}
_SURE = 0.5
_SURE_IT_IS_NO_NAME = 0.9
_BETWEEN_NAMES = re.compile(r"\s*(?:[,;&+]|\band\b)\s*")


def understand_typed(text: str, expect: Expect, players: Sequence[Player]) -> list[Heard]:
    """Never empty: what means nothing is unclear."""
    text = plain(text)
    as_written = tuple(Player(player.name) for player in players)  # a call name is only for the ear
    for phrase in (text, _SHORTHAND.get(text.lower(), "")):
        if expect is not Expect.DICTATION and (listed := phrases.look_up(phrase, expect, as_written)):
            return list(listed)
    if expect is Expect.DICTATION:
        return [fake_or_request(text, as_written)]
    if expect is Expect.SPELLING:
        return [Newcomer(name.strip()) for name in text.split(",") if name.strip()] or [Unclear()]
    if expect in MEETING:
        return _newcomers(text, expect, as_written)
    if text.isdecimal():  # and no number was asked for, or not this one
        return [Unclear()]
    return read({text: 1.0}, expect, as_written).heard(_SURE) or [Unclear()]


def _newcomers(text: str, expect: Expect, players: tuple[Player, ...]) -> list[Heard]:
    """People may call themselves what they like, so whatever is written like a name and means nothing else is one."""
    if order := phrases.look_up(text, Expect.COMMAND, players):
        return list(order)
    parts = list(filter(None, _BETWEEN_NAMES.split(text)))
    reading = read({text: 1.0}, expect, players)
    if "=" in text or (all(map(_like_a_name, parts)) and not reading.hailed):
        first = next(iter(reading.meaning), None)
        request = not isinstance(first, Newcomer | Unclear) or (isinstance(first, Newcomer) and first.amends)
        sure = _SURE_IT_IS_NO_NAME if parsed(text, expect, players).names else _SURE
        if "=" in text or not (request and reading.belief > sure):
            return [Newcomer(_capitalised(part)) for part in parts] or [Unclear()]
    heard = reading.heard(_SURE) or [Unclear()]
    return [replace(each, name=_capitalised(each.name)) if isinstance(each, Newcomer) else each for each in heard]


def _like_a_name(part: str) -> bool:
    words = part.split()
    introduction = re.match(r"(?i)(?:hi|hello|hey|i|i['’]?m|it['’]?s|name['’]s)\b(?![-'’])", part)
    return not introduction and (len(words) == 1 or not any(word[0].islower() for word in words))


def _capitalised(name: str) -> str:
    written, equals, sound = name.partition("=")
    return f"{written.title() if written.islower() else written}{equals}{sound}"
