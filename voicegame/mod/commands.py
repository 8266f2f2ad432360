"""What the mod does when told, whatever it was in the middle of. Whatever loses something is confirmed first."""

from collections.abc import Callable
from dataclasses import replace

from voicegame.dialogue.asking import ask, confirm
from voicegame.dialogue.host import Host
from voicegame.dialogue.polls import Buttons, named
from voicegame.dialogue.table import Restart
from voicegame.game import facts
from voicegame.game.player import Player
from voicegame.game.scene import Phase
from voicegame.language import lines, phrases
from voicegame.language.heard import Command, Expect, Named, Order
from voicegame.language.wording import Wording
from voicegame.mod import extras, joining, phoning, questions, reading, standings, terms, verdicts

_A_MOMENT = 10.0  # seconds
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
    Command.WHO_WROTE, Command.WORDS_LEFT, Command.RULES, Command.HAIL, Command.UNKNOWN,
}  # fmt: skip


def obey(host: Host, order: Order) -> None:
    if order.command in _ACTIONS and (order.command in _HARMLESS or not host.game.ended):
        _ACTIONS[order.command](host, order)
    elif order.command is Command.PLAY and host.scene.phase is Phase.OVER:
        host.sitting.again = True
    elif order.command not in (Command.CARRY_ON, Command.PLAY):
        host.say(lines.NOT_NOW)
    elif order.hailed:
        host.say(lines.ALL_RIGHT if order.command is Command.CARRY_ON else lines.NOT_NOW)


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


def _pause(host: Host, order: Order) -> None:
    if order.brief:
        host.pause(lines.THINK_ON, seconds=_A_MOMENT)
    else:
        host.pause(lines.PAUSED)


def _about_whom(host: Host, order: Order, question: Wording) -> Player | None:
    """Somebody who says "I have to go" is asked who they are."""
    own, buttons = {Command.CARRY_ON, Command.WRONG}, Buttons(named(host.game.present))
    heard = order if order.name else ask(host, question(), Expect.NAME, own=own, buttons=buttons)
    return host.player(heard.name) if isinstance(heard, Named | Order) and heard.name in host.game.present else None


def _leave(host: Host, order: Order) -> None:
    player = _about_whom(host, order, lines.WHO_IS_LEAVING)
    if player and confirm(host, lines.CONFIRM_LEAVING, name=player):
        host.sitting.record(facts.Left(player.name))
        host.say(lines.LEFT, name=player)
        if not host.game.present or host.scene.phase not in (Phase.READING, Phase.VOTING, Phase.REVEAL):
            raise Restart


def _take_off_phone(host: Host, order: Order) -> None:
    if (player := _about_whom(host, order, lines.WHO_HAS_NO_PHONE)) is None:
        return
    if player.name in host.game.seats:
        host.sitting.record(facts.Seated(player.name, None))
    host.say(lines.OFF_PHONE, name=player)


def _one_more_circuit(host: Host, _: Order) -> None:
    agreed = host.game.terms
    if agreed.goal is not None:
        host.say(lines.NOT_NOW)
        return
    words = agreed.words and agreed.words + min(len(host.game.present), host.game.first_terms.words or agreed.words)
    host.sitting.record(facts.Agreed(replace(agreed, circuits=agreed.circuits + 1, words=words)))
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
    Command.SCORES: lambda host, _: host.tell(standings.scores(host)),
    Command.PAUSE: _pause,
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
    Command.USE_PHONES: lambda host, _: phoning.open_phones(host),
    Command.HELP: _help,
    Command.RULES: terms.explain,
    Command.TIME_LIMIT: terms.set_time_limit,
    Command.ONE_MORE_CIRCUIT: _one_more_circuit,
    Command.END: _end,
    Command.WHO_WROTE: questions.who_wrote,
    Command.WHOSE_TURN: questions.whose_turn,
    Command.WORDS_LEFT: questions.words_left,
    Command.HAIL: lambda *_: None,
    Command.UNKNOWN: lambda host, _: host.say(lines.CANNOT_DO_THAT),
    **dict.fromkeys(phrases.TERMS, terms.change),
    **dict.fromkeys(phrases.EXTRAS, extras.switch),
}
