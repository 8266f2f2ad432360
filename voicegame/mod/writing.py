"""Collecting fakes, in whatever mix of ways."""

import math
from collections.abc import Callable

from voicegame.dialogue.host import Host
from voicegame.dialogue.table import Aside, Privacy, Until
from voicegame.game import facts
from voicegame.game.rules import Entry
from voicegame.game.views import Phase
from voicegame.game.word import Word
from voicegame.language import lines
from voicegame.language.heard import Command, Expect
from voicegame.language.wording import Line
from voicegame.mod.privately import aside_with, call_everyone_back, take_text

_REMINDERS = (45.0, 120.0)  # seconds into the wait; after the last the mod stays quiet
_WARNING = 15.0
_LAST_LOOK = 2.5  # for the last phone to see its fake as tidied


def collect(host: Host) -> None:
    """Until nobody is left to write for any word in play."""
    game = host.game
    if not awaited(host):
        return
    host.enter(Phase.WRITING, game.in_play[0])
    host.table.prepare(lines.DEFINITION(position=1, text=word.card.definition) for word in game.in_play)
    deadline = _deadline(host)
    if any(name in game.seats for name in awaited(host)):
        host.say(lines.WRITE_ON_PHONES)
    while awaited(host):
        phoneless = [name for name in awaited(host) if name not in game.seats]
        if not phoneless:
            _wait_for_phones(host, deadline)
        elif game.terms.entry is Entry.PAPER and (word := _words_for(host, phoneless[0])[0]).mod in game.present:
            _read_in_slips(host, word)
        else:
            _visit(host, phoneless[0])
    host.scene.notices.clear()


def hand_in(host: Host, word: Word, name: str, text: str) -> None:
    host.record(facts.HandedIn(word.number, name, text))
    if text:
        host.table.prepare([lines.DEFINITION(position=1, text=text)])


def stop_waiting(host: Host, names: list[str]) -> None:
    """These players hand in nothing."""
    for name in names:
        for word in _words_for(host, name):
            host.record(facts.Passed(word.number, name))


def awaited(host: Host) -> list[str]:
    return list(dict.fromkeys(name for word in host.game.in_play for name in host.game.yet_to_write(word)))


def _words_for(host: Host, name: str) -> list[Word]:
    return [word for word in host.game.in_play if name in host.game.yet_to_write(word)]


def _deadline(host: Host) -> float:
    seconds = host.game.terms.writing_seconds
    return host.clock + seconds * len(host.game.in_play) if seconds else math.inf


def _visit(host: Host, name: str) -> None:
    with aside_with(host, name) as aside:
        if notice := host.scene.notices.pop(name, None):
            host.tell(lines.NOTICE(text=notice), aside)
        deadline = _deadline(host)  # nobody loses time by being called up last
        for word in _words_for(host, name):
            host.enter(Phase.WRITING, word)
            prompt = host.line(lines.YOUR_FAKE, word=word.card, name=host.player(name))
            if not _take_fake(host, aside, word, name, prompt, deadline):
                break
        else:
            return
    _wait_for(host, name, [name])


def _read_in_slips(host: Host, word: Word) -> None:
    host.enter(Phase.WRITING, word)
    if not any(name not in host.game.seats for name in word.fakes):
        host.say(lines.WRITE_ON_PAPER, name=host.player(word.turn))
        _wait(host, _deadline(host), lambda: not host.game.yet_to_write(word), lines.SLIPS_IN)
    with aside_with(host, word.turn, as_mod=True) as aside:
        for name in host.game.yet_to_write(word):
            prompt = host.line(lines.THEIR_SLIP, name=host.player(name))
            if not _take_fake(host, aside, word, name, prompt, math.inf):
                break
        else:
            return
    _wait_for(host, word.turn, host.game.yet_to_write(word))


def _take_fake(host: Host, aside: Aside, word: Word, name: str, prompt: Line, deadline: float) -> bool:
    """False if nobody answers."""

    def moot() -> bool:
        return name not in host.game.yet_to_write(word) or name in host.game.seats

    while not moot():
        given = take_text(host, aside, prompt, word.card.word, lines.OFFER_BLUFF, moot, deadline)
        if moot():
            break
        if given.text or given.command is Command.BLUFF:
            hand_in(host, word, name, given.text)
        elif given.command is Command.CARRY_ON:
            if host.confirm(lines.CONFIRM_GO_ON, names=[host.player(name)]):
                stop_waiting(host, [name])
        elif given.command or aside.privacy is Privacy.PIPE:
            host.record(facts.Passed(word.number, name))
        elif host.clock >= deadline:
            stop_waiting(host, [name])
            host.say(lines.TIME_UP)
        elif aside.privacy.spoken:
            return False
    return True


def _wait_for(host: Host, absent: str, writers: list[str]) -> None:
    call_everyone_back(host)
    host.say(lines.NO_ANSWER_FROM, name=host.player(absent))
    host.pause(lines.NOBODY_THERE)
    names = [name for name in writers if name in awaited(host) and name not in host.game.seats]
    if names and host.confirm(lines.CONFIRM_GO_ON, names=host.players(names)):
        stop_waiting(host, names)


def _wait_for_phones(host: Host, deadline: float) -> None:
    def done() -> bool:
        return not awaited(host) or any(name not in host.game.seats for name in awaited(host))

    call_everyone_back(host)
    while _wait(host, deadline, done, lambda: host.line(lines.WAITING_FOR, names=host.players(awaited(host)))):
        names = awaited(host)
        if host.clock >= deadline or host.confirm(lines.CONFIRM_GO_ON, names=host.players(names)):
            stop_waiting(host, names)
    if host.table.spoken:
        host.hear(Expect.COMMAND, _LAST_LOOK)


def _wait(host: Host, deadline: float, done: Until, reminder: Callable[[], Line]) -> bool:
    """True if the time ran out, or the table said to go on, before it was `done`."""
    marks = {host.clock + seconds: reminder for seconds in _REMINDERS if host.clock + seconds < deadline}
    if host.clock < deadline - _WARNING < math.inf:
        marks[deadline - _WARNING] = lines.TIME_NEARLY_UP
    marks[deadline] = lines.TIME_UP
    for when, line in sorted(marks.items()):
        if _told_to_go_on(host, when, done):
            return True
        if done():
            return False
        host.tell(line())
    return True


def _told_to_go_on(host: Host, before: float, done: Until) -> bool:
    def over() -> bool:
        return done() or host.clock >= before

    while not over():
        seconds = before - host.clock if before < math.inf else None
        heard = host.hear(Expect.COMMAND, seconds, own={Command.CARRY_ON}, until=over)
        if heard.command is Command.CARRY_ON if heard else not over():  # typed, an empty line does as well
            return True
    return False
