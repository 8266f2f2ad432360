"""Telling a fake from a request or from table talk, when it is a fake that was asked for."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from voicegame.game.player import Player
from voicegame.language import phrases
from voicegame.language.classifier import classifier
from voicegame.language.heard import Command, Dictated, Expect, Heard, Order
from voicegame.language.intents import parsed, read
from voicegame.language.meanings import FAKE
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
# The classifier's log odds of a fake. It has seen few chatty ones, and gives those -4 where it gives talk -10.
_EITHER, _STEEPER, _MOST_TELLING = -6.0, 1.5, 4.0
_LIKE_TALK = -1.0
_A_FAKE_AND_A_REMARK = 24  # words; more is one long text, not all of which need look like a definition


@dataclass(frozen=True, eq=False)
class Draft:
    """What is known of the text that is being dictated."""

    word: str = ""
    part: str = ""
    offered: str = ""  # as it was last read back
    history: object = None  # of that text
    rejected: tuple[str, ...] = ()
    tries: int = 0  # that have failed
    spelling: bool = False  # a word of it has been asked for
    others_wait: bool = False
    foresee: Callable[[Dictated], None] = field(default=lambda _: None)  # is told of a text early, on any thread


def odds_of_a_fake(text: str) -> float:
    """As the classifier has them, in logs."""
    belief = min(max(classifier().beliefs(parsed(text, Expect.DICTATION, ()).tokens)[FAKE], 1e-9), 1 - 1e-6)
    return math.log(belief / (1 - belief))


def look_of_a_definition(text: str) -> float:
    """Log odds that it is one, and not table talk."""
    return min(max((odds_of_a_fake(text) - _EITHER) / _STEEPER, -_MOST_TELLING), _MOST_TELLING)


def without_talk(text: str) -> str:
    """Without any sentences of table talk before or after a definition."""
    sentences = re.split(r"(?<=[^.][.?!]) ", text)
    looks = [look_of_a_definition(sentence) for sentence in sentences] if len(sentences) > 1 else [0.0]
    if max(looks) < _MOST_TELLING or len(text.split()) > _A_FAKE_AND_A_REMARK:
        return text
    return " ".join(sentence for sentence, look in zip(sentences, looks, strict=True) if look > _LIKE_TALK)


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
