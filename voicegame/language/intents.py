"""What text means: a phrase as it would be spoken, or else free text where the moment takes that."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from voicegame.game.player import Player
from voicegame.language.heard import Command, Dictated, Expect, Heard, Named, Newcomer, Unclear, command_in
from voicegame.language.numbers import cardinal
from voicegame.language.phrases import HESITATIONS, vocabulary
from voicegame.plain import folded, plain

_SHORTHAND = {"y": "yes", "n": "no"}
# Other commands, such as "slow down", make good definitions.
_NEVER_A_FAKE = {Command.HELP, Command.END, Command.LEAVING, Command.NEW_PLAYER, Command.SCORES, Command.RULES}
_HESITATING = re.compile(r"^(?:(?:{0}) )+|(?: (?:{0}))+$".format("|".join(HESITATIONS)))


def understand(text: str, expect: Expect, players: Sequence[Player]) -> list[Heard]:
    """What a whole utterance means: one phrase, or a run of names. Anything more is table talk and means nothing."""
    meanings = _folded_vocabulary(expect, tuple(players))
    words = folded(text).split()
    if expect is Expect.NAME and (names := _run_of_names(words, meanings)):
        return names
    counted = " ".join(cardinal(int(word)) if word.isdecimal() and len(word) < 3 else word for word in words)
    for phrase in (" ".join(words), counted, _HESITATING.sub("", counted)):
        if phrase in meanings:
            return [meanings[phrase]]
    return []


def understand_typed(text: str, expect: Expect, players: Sequence[Player]) -> list[Heard]:
    """Never empty: what means nothing is unclear."""
    text = plain(text)
    as_written = [Player(player.name) for player in players]  # a call name is only for the ear
    for phrase in (text, _SHORTHAND.get(text.lower(), "")):
        if meanings := understand(phrase, expect, as_written):
            return meanings
    order = next(iter(understand(text, Expect.COMMAND, as_written)), None)
    if order and (expect is Expect.NEWCOMER or (expect is Expect.DICTATION and command_in(order) in _NEVER_A_FAKE)):
        return [order]
    if expect is Expect.DICTATION:
        return [Dictated(text)]
    if expect in (Expect.NEWCOMER, Expect.SPELLING) and (names := [name for name in text.split(",") if name.strip()]):
        return [Newcomer(name.strip()) for name in names]
    return [Unclear()]


@lru_cache(maxsize=32)
def _folded_vocabulary(expect: Expect, players: tuple[Player, ...]) -> Mapping[str, Heard]:
    return {folded(text): meaning for text, meaning in vocabulary(expect, players).items()}


def _run_of_names(words: list[str], meanings: Mapping[str, Heard]) -> list[Heard]:
    """Empty unless every word is part of a name or a hesitation."""
    names: list[Heard] = []
    while words:
        for length in range(min(len(words), 4), 0, -1):  # "Mary Jo" before "Mary"
            if isinstance(meaning := meanings.get(" ".join(words[:length])), Named):
                names.append(meaning)
                break
        else:
            if words[0] not in HESITATIONS:
                return []
        words = words[length:]
    return names
