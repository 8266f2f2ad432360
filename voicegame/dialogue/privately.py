"""Talking to one player alone: by voice, at the keyboard or on their phone."""

import itertools
from collections.abc import Iterator
from contextlib import contextmanager

from voicegame.dialogue.asking import PATIENCE, propose
from voicegame.dialogue.host import Host
from voicegame.dialogue.table import COMMANDS, Aside, Meanwhile, Privacy, Restart, Until
from voicegame.game.rules import Entry
from voicegame.game.scene import Question
from voicegame.language import lines
from voicegame.language.heard import Command, Expect, Heard
from voicegame.language.typed import understand_typed
from voicegame.language.wording import Line, Wording

_CALLS = {Privacy.COVER: lines.COME_CLOSE, Privacy.WHISPER: lines.COME_UP, Privacy.HEADSET: lines.TAKE_HEADSET}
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
def aside_with(host: Host, name: str, *, as_mod: bool = False, call: Wording | None = None) -> Iterator[Aside]:
    """Call a player aside. A mod is about to be told the truth, so nothing starts until they are alone."""
    if name in host.game.seats:
        yield PhoneAside(host, name)
        return
    player = host.player(name)
    with host.table.aside(typed=host.game.terms.entry is Entry.KEYBOARD) as aside:
        audible = aside.privacy is Privacy.WHISPER or (as_mod and aside.privacy is Privacy.COVER)
        usual = lines.MOD_ASIDE if as_mod else _CALLS.get(aside.privacy, lines.TAKE_KEYBOARD)
        line = host.line(call or usual, name=player)
        host.tell(line + lines.EARS_COVERED() if call and audible else line)
        host.ears_covered, host.in_private = audible or host.ears_covered, True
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
