"""The table overrules the scoring of the last word."""

from voicegame.dialogue.asking import confirm, pick
from voicegame.dialogue.host import Host
from voicegame.dialogue.table import Restart
from voicegame.game import facts
from voicegame.game.word import Word
from voicegame.language import lines
from voicegame.language.heard import Order
from voicegame.mod import reading, standings


def undo(host: Host, _: Order) -> None:
    if (word := _last_scored(host)) and confirm(host, lines.CONFIRM_UNDO):
        host.sitting.record(facts.Reopened(word.number))
        raise Restart


def was_the_truth(host: Host, order: Order) -> None:
    if word := _last_scored(host):
        position = order.numbers[0] if order.numbers else pick(host, lines.WHICH_WAS_TRUTH, len(word.slips))
        if (
            position
            and _two_of(host, word, position, word.truth)
            and confirm(host, lines.CONFIRM_TRUTH, position=position)
        ):
            _merge(host, word, word.truth, position)


def were_the_same(host: Host, order: Order) -> None:
    if word := _last_scored(host):
        first = order.numbers[0] if order.numbers else pick(host, lines.WHICH_FIRST, len(word.slips))
        second = order.numbers[1] if order.numbers else first and pick(host, lines.WHICH_SECOND, len(word.slips))
        if not (first and second and _two_of(host, word, first, second)):
            return
        if confirm(host, lines.CONFIRM_SAME, positions=[first, second]):
            _merge(host, word, first, second)


def _last_scored(host: Host) -> Word | None:
    """A word can be disputed from the end of its reveal until the next one is shuffled."""
    game = host.game
    if game.scored and not any(word.slips for word in game.in_play):
        return game.scored[-1]
    host.say(lines.NOTHING_TO_UNDO)
    return None


def _two_of(host: Host, word: Word, first: int, second: int) -> bool:
    if not {first, second} <= set(reading.positions(word)):
        host.say(lines.NO_SUCH_NUMBER, count=len(word.slips))
        return False
    if first == second:
        host.say(lines.ALL_RIGHT)
    return first != second


def _merge(host: Host, word: Word, first: int, second: int) -> None:
    host.sitting.record(facts.Merged(word.number, first, second))
    host.tell(standings.scores(host))
    raise Restart
