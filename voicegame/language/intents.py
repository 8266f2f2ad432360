"""What typed text means: a phrase as it would be spoken, or else free text where the moment takes that."""

from collections.abc import Sequence

from voicegame.game.player import Player
from voicegame.language.heard import Command, Expect, Heard, Kind
from voicegame.language.phrases import understand
from voicegame.plain import plain

_SHORTHAND = {"y": "yes", "n": "no"}
# Other commands, such as "slow down", make good definitions.
_NEVER_A_FAKE = {Command.HELP, Command.END, Command.LEAVING, Command.NEW_PLAYER, Command.SCORES, Command.RULES}


def understand_typed(text: str, expect: Expect, players: Sequence[Player]) -> list[Heard]:
    """Never empty: what means nothing is unclear."""
    text = plain(text)
    as_written = [Player(player.name) for player in players]  # a call name is only for the ear
    for phrase in (text, _SHORTHAND.get(text.lower(), "")):
        if meanings := understand(phrase, expect, as_written):
            return meanings
    command = next(iter(understand(text, Expect.COMMAND, as_written)), None)
    if command and (expect is Expect.NEWCOMER or (expect is Expect.DICTATION and command.command in _NEVER_A_FAKE)):
        return [command]
    if expect is Expect.DICTATION:
        return [Heard(Kind.DICTATION, text)]
    if expect in (Expect.NEWCOMER, Expect.SPELLING) and (names := [name for name in text.split(",") if name.strip()]):
        return [Heard(Kind.NEWCOMER, name.strip()) for name in names]
    return [Heard(Kind.UNCLEAR)]
