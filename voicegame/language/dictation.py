"""Telling a fake from a request, when it is a fake that was asked for."""

from collections.abc import Sequence

from voicegame.game.player import Player
from voicegame.language import phrases
from voicegame.language.heard import Command, Dictated, Expect, Heard, Order
from voicegame.language.intents import parsed, read
from voicegame.language.slots import NAME

_PLAINLY, _PERHAPS = 0.8, 0.4  # beliefs in a request
_NEVER_A_FAKE = {Command.HELP, Command.END, Command.LEAVING, Command.NEW_PLAYER, Command.SCORES, Command.RULES}
# A bare "slow down" is far likelier to be a meaning than a wish.
_MAY_BE_BARE = {Command.PAUSE, Command.KNOWN, Command.SPELL, Command.REPEAT, Command.CARRY_ON, Command.ABSTAIN}
_TAUGHT = {"pause", "carry on", "go on"}  # by the mod itself
# A definition holds for anybody anywhere. A request points at the people and things at hand.
_POINTING = {
    NAME, "i", "im", "ive", "ill", "me", "my", "we", "were", "weve", "us", "our", "lets", "you", "your", "youre",
    "please", "pardon", "sorry", "this", "that", "it", "what", "whats", "how", "who", "whos", "whose", "the game",
    "the word",
}  # fmt: skip
_DEFINING = {"a", "an", "to"}


def fake_or_request(text: str, players: Sequence[Player]) -> Heard:
    """Where it could be either, it is a fake that carries the request, for the mod to ask about."""
    listed = phrases.look_up(text, Expect.COMMAND, tuple(players))
    if listed and isinstance(order := listed[0], Order) and order.command in _NEVER_A_FAKE:
        return order
    reading = read({text: 1.0}, Expect.DICTATION, players)
    if reading.hailed:
        return reading.heard()[0]
    if reading.belief < _PERHAPS or not isinstance(order := reading.meaning[0], Order):
        return Dictated(text)
    tokens = parsed(text, Expect.DICTATION, players).tokens
    words = " ".join(tokens)
    if tokens[0] in _DEFINING and not order.brief:
        return Dictated(text)
    pointing = any(f" {each} " in f" {words} " for each in _POINTING)
    if pointing or order.brief or words in _TAUGHT:
        return order if reading.belief > _PLAINLY else Dictated(text, order)
    return Dictated(text, order if reading.belief > _PLAINLY and order.command in _MAY_BE_BARE else None)
