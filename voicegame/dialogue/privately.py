"""Talking to one player alone: by voice, at the keyboard or on their phone."""

import itertools
import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from voicegame.dialogue.asking import PATIENCE, answer, ask, confirm, propose
from voicegame.dialogue.host import Host
from voicegame.dialogue.table import COMMANDS, Aside, Meanwhile, Privacy, Restart, Until, never
from voicegame.game.rules import Entry
from voicegame.game.views import Question
from voicegame.language import lines
from voicegame.language.heard import Command, Dictated, Expect, Heard, No, Order, Yes, command_in
from voicegame.language.typed import understand_typed
from voicegame.language.wording import Line, Wording
from voicegame.plain import folded

_THINKING_TIME = 40.0
_TRIES_BEFORE_OFFER = 2
_OWN = {Command.BLUFF, Command.ABSTAIN, Command.CARRY_ON}
_question_numbers = itertools.count(1)


class PhoneAside:
    """Lines pile up as notes on the player's phone, and the last before a listen is the question."""

    privacy = Privacy.PHONE
    spoken = False
    began = 0.0

    def __init__(self, host: Host, name: str) -> None:
        self._host, self._name = host, name
        self._said: list[Line] = []

    def say(self, line: Line, meanwhile: Meanwhile = COMMANDS) -> None:
        self._said.append(line)

    def listen(self, expect: Expect, seconds: float | None, until: Until, *, tone: bool) -> Heard | None:
        host, name = self._host, self._name
        *notes, asked = self._said
        choices: tuple[str, ...] = ()
        if expect in (Expect.YESNO, Expect.READ_BACK):
            choices = ("Yes", "No")
        elif expect is Expect.NUMBER:
            choices = (*map(str, range(1, asked.about["count"] + 1)), "I pass")
        question = Question(next(_question_numbers), asked.text, tuple(note.text for note in notes), choices)
        host.scene.questions[name] = question

        def over() -> bool:
            return name in host.sitting.answers or name not in host.game.seats or until()

        try:
            while not over():
                host.hear(Expect.COMMAND, None, until=over)
        finally:
            host.scene.questions.pop(name, None)
        if name not in host.game.seats:
            raise Restart
        self._said = [note for note in notes if "position" in note.about]  # the slips stay in view
        return understand_typed(host.sitting.answers.pop(name), expect, ())[0] if name in host.sitting.answers else None


@contextmanager
def aside_with(host: Host, name: str, *, as_mod: bool = False) -> Iterator[Aside]:
    """Call a player aside. A mod is about to be told the truth, so nothing starts until they are alone."""
    if name in host.game.seats:
        yield PhoneAside(host, name)
        return
    player = host.player(name)
    with host.table.aside(typed=host.game.terms.entry is Entry.KEYBOARD) as aside:
        usual = {Privacy.WHISPER: lines.COME_UP, Privacy.HEADSET: lines.TAKE_HEADSET}
        host.say(lines.MOD_ASIDE if as_mod else usual.get(aside.privacy, lines.TAKE_KEYBOARD), name=player)
        host.ears_covered, host.in_private = aside.privacy is Privacy.WHISPER, True
        try:
            if as_mod and aside.privacy is not Privacy.PIPE:
                while not propose(host, lines.ALONE, via=aside, name=player):
                    host.hear(Expect.COMMAND, PATIENCE, own={Command.CARRY_ON}, via=aside)
            elif aside.privacy is Privacy.KEYBOARD:
                host.tell(lines.EYES_ONLY(name=player), aside)
            yield aside
        finally:
            host.in_private = False


def call_everyone_back(host: Host) -> None:
    if host.ears_covered:
        host.ears_covered = False
        host.say(lines.ALL_BACK)


class Given(NamedTuple):
    """A definition that its author has confirmed, or the command given instead, or neither for no answer."""

    text: str = ""
    command: Command | None = None


def take_text(
    host: Host,
    aside: Aside,
    prompt: Line,
    word: str,
    way_out: Wording,
    until: Until = never,
    deadline: float = math.inf,
) -> Given:
    """After two failed tries `way_out` is offered, and taking it counts as "bluff for me".

    The `deadline` cuts off neither somebody who is speaking nor a read-back.
    """

    def dictated(question: Line) -> Heard | None:
        seconds = min(max(deadline - host.clock, PATIENCE), _THINKING_TIME)
        over = until if aside.spoken else lambda: until() or host.clock >= deadline
        return answer(host, question, Expect.DICTATION, seconds, own=_OWN, until=over, via=aside)

    question, failures = prompt, 0
    while True:
        heard = dictated(question)
        if heard is None and aside.spoken and host.clock < deadline:
            heard = dictated(prompt + lines.THINK_ON())
        if isinstance(heard, Dictated) and heard.or_else:
            heard = _fake_or_request(host, aside, heard.text, heard.or_else)
            if not isinstance(heard, Dictated) and command_in(heard) not in _OWN:
                question = prompt
                continue
        if heard is None or isinstance(heard, Order):
            return Given(command=command_in(heard))
        text = heard.text if isinstance(heard, Dictated) else ""
        vetted = host.sitting.vet(text, word)
        if isinstance(vetted, Line):
            host.tell(vetted, aside)
        elif (verdict := _read_back(host, aside, text, vetted, until)) is not Command.AGAIN:
            return Given(command=verdict) if verdict else Given(vetted)
        failures += 1
        if failures % _TRIES_BEFORE_OFFER == 0 and aside.spoken and confirm(host, way_out, via=aside):
            return Given(command=Command.BLUFF)
        question = host.line(lines.ONCE_MORE, **prompt.about) if aside.spoken else prompt


def _fake_or_request(host: Host, aside: Aside, text: str, request: Order) -> Heard | None:
    """Some words, such as "take a break", may be either. The request is obeyed if it is not the fake."""
    heard = ask(host, lines.FAKE_OR_REQUEST(), Expect.READ_BACK, own={Command.AGAIN, Command.WRONG}, via=aside)
    if isinstance(heard, Yes):
        return Dictated(text)
    if not isinstance(heard, No):
        return None
    if request.command not in {*_OWN, Command.REPEAT}:
        host.obey(request)
    return request


def _read_back(host: Host, aside: Aside, given: str, tidied: str, until: Until) -> Command | None:
    """None if the text stands. What was typed is shown again only if tidying changed its words."""
    if aside.privacy is Privacy.PIPE or (not aside.spoken and folded(given) == folded(tidied)):
        return None
    own = {Command.AGAIN, Command.BLUFF, Command.WRONG}
    heard = ask(host, host.line(lines.READ_BACK, text=tidied), Expect.READ_BACK, own=own, until=until, via=aside)
    if isinstance(heard, Yes):
        return None
    return Command.BLUFF if command_in(heard) is Command.BLUFF else Command.AGAIN
