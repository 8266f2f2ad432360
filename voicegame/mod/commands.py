"""What the mod does when told, whatever it was in the middle of. Whatever loses something is confirmed first."""

from collections.abc import Callable
from dataclasses import replace

from voicegame.dialogue.asking import confirm
from voicegame.dialogue.host import Host
from voicegame.dialogue.table import Restart
from voicegame.game import facts
from voicegame.game.views import Phase
from voicegame.language import lines
from voicegame.language.heard import Command, Order
from voicegame.mod import joining, reading, reveal, terms, verdicts

_HELP = {
    Phase.JOINING: lines.HELP_JOINING,
    Phase.DRAWING: lines.HELP_WRITING,
    Phase.WRITING: lines.HELP_WRITING,
    Phase.READING: lines.HELP_VOTING,
    Phase.VOTING: lines.HELP_VOTING,
    Phase.REVEAL: lines.HELP_REVEAL,
}
# A finished game takes no more facts.
_HARMLESS = {
    Command.SCORES, Command.SLOWER, Command.FASTER, Command.LOUDER, Command.QUIETER, Command.HELP, Command.PAUSE,
}  # fmt: skip


def obey(host: Host, order: Order) -> None:
    if order.command in _ACTIONS and (order.command in _HARMLESS or not host.game.ended):
        _ACTIONS[order.command](host, order)
    elif order.command not in (Command.CARRY_ON, Command.PLAY):
        host.say(lines.NOT_NOW)


def _read(host: Host, order: Order) -> None:
    word = host.scene.word
    if word is None or not word.slips:
        host.say(lines.NOT_NOW)
    elif not order.numbers:
        reading.read_all(host, word)
    elif order.numbers[0] in reading.positions(word):
        reading.read(host, word, order.numbers[0])
    else:
        host.say(lines.NO_SUCH_NUMBER, count=len(word.slips))


def _spell(host: Host, _: Order) -> None:
    word = host.scene.word
    if word and word.settled:
        host.say(lines.WORD_AGAIN, word=word.card)
    else:
        host.say(lines.NOT_NOW)


def _redraw(host: Host, _: Order) -> None:
    word = host.scene.word
    if word is None or word.closed or word.number not in host.game.words:
        host.say(lines.NOT_NOW)
    elif not word.under_way or confirm(host, lines.CONFIRM_REDRAW):
        host.sitting.record(facts.Discarded(word.number))
        raise Restart


def _adjust(host: Host, order: Order) -> None:
    host.table.adjust(order.command)
    host.say(lines.ADJUSTED)


def _help(host: Host, _: Order) -> None:
    if wording := _HELP.get(host.scene.phase):
        host.say(wording)
    if host.scene.phase is not Phase.JOINING:
        host.say(lines.HELP)


def _leave(host: Host, order: Order) -> None:
    player = host.player(order.name)
    if confirm(host, lines.CONFIRM_LEAVING, name=player):
        host.sitting.record(facts.Left(player.name))
        host.say(lines.LEFT, name=player)
        if not host.game.present or host.scene.phase not in (Phase.READING, Phase.VOTING, Phase.REVEAL):
            raise Restart


def _take_off_phone(host: Host, order: Order) -> None:
    player = host.player(order.name)
    if player.name in host.game.seats:
        host.sitting.record(facts.Seated(player.name, None))
    host.say(lines.OFF_PHONE, name=player)


def _one_more_circuit(host: Host, _: Order) -> None:
    agreed = host.game.terms
    if agreed.goal is not None:
        host.say(lines.NOT_NOW)
        return
    host.sitting.record(facts.Agreed(replace(agreed, circuits=agreed.circuits + 1)))
    host.say(lines.ONE_MORE)
    raise Restart


def _end(host: Host, _: Order) -> None:
    if confirm(host, lines.CONFIRM_END):
        host.sitting.ending = True
        raise Restart


_ACTIONS: dict[Command, Callable[[Host, Order], object]] = {
    Command.READ: _read,
    Command.SPELL: _spell,
    Command.KNOWN: _redraw,
    Command.SCORES: lambda host, _: host.tell(reveal.scores(host)),
    Command.PAUSE: lambda host, _: host.pause(lines.PAUSED),
    Command.SLOWER: _adjust,
    Command.FASTER: _adjust,
    Command.LOUDER: _adjust,
    Command.QUIETER: _adjust,
    Command.WRONG: verdicts.undo,
    Command.UNDO: verdicts.undo,
    Command.WAS_TRUTH: verdicts.was_the_truth,
    Command.WERE_SAME: verdicts.were_the_same,
    Command.NEW_PLAYER: joining.seat_latecomer,
    Command.LEAVING: _leave,
    Command.NO_PHONE: _take_off_phone,
    Command.USE_PHONES: lambda host, _: joining.open_phones(host),
    Command.HELP: _help,
    Command.RULES: terms.explain,
    Command.TIME_LIMIT: terms.set_time_limit,
    Command.ONE_MORE_CIRCUIT: _one_more_circuit,
    Command.END: _end,
}
