"""Putting a question, and what is done about silence and mumbling."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any

from voicegame.dialogue.host import Host
from voicegame.dialogue.polls import YES_NO, Buttons, numbered
from voicegame.dialogue.table import Channel, Meanwhile, Until, never
from voicegame.language import lines
from voicegame.language.heard import (
    MEETING,
    Blurted,
    Command,
    Expect,
    Heard,
    Newcomer,
    No,
    Number,
    Order,
    Overheard,
    Unclear,
    Yes,
    command_in,
)
from voicegame.language.wording import Line, Wording

PATIENCE = 8.0  # seconds before a reminder, and again before giving up
_TRIES = 3  # at a question whose answers keep being unclear
_TO_THINK = 30.0  # seconds after "hang on"
_NARROWER = {
    Expect.YESNO: lines.YES_OR_NO, Expect.READ_BACK: lines.YES_OR_NO, Expect.NAME_CHECK: lines.YES_OR_NO,
    Expect.TERMS: lines.START_OR_NOT, Expect.NUMBER: lines.JUST_THE_NUMBER, Expect.NEWCOMER: lines.JUST_A_NAME,
}  # fmt: skip


def objects(heard: Heard | None) -> bool:
    return isinstance(heard, No) or command_in(heard) is Command.WRONG


def answer(
    host: Host,
    question: Line,
    expect: Expect,
    seconds: float | None = PATIENCE,
    *,
    own: Collection[Command] = (),
    until: Until = never,
    via: Channel | None = None,
    tone: bool = True,
    buttons: Buttons | None = None,
) -> Heard | None:
    """Put a question once. An answer cuts it short, and it is put again only after a command has come in between."""
    put = partial(_put, host, question, expect, seconds, own=own, via=via, tone=tone)
    return put(until) if via else _or_tapped(host, question, expect, buttons, until, put)


def _or_tapped(
    host: Host,
    question: Line,
    expect: Expect,
    buttons: Buttons | None,
    until: Until,
    put: Callable[[Until], Heard | None],
) -> Heard | None:
    """A yes or a no needs no `buttons` of its own."""
    with host.sitting.polling(question.text, buttons or Buttons(YES_NO if expect is Expect.YESNO else {})) as poll:
        heard = put(lambda: until() or poll.answered())
    return poll.answer or heard


def _put(
    host: Host,
    question: Line,
    expect: Expect,
    seconds: float | None,
    until: Until,
    *,
    own: Collection[Command],
    via: Channel | None,
    tone: bool = True,
) -> Heard | None:
    channel, kept = via or host.table, {*own, Command.PAUSE}

    def answers(heard: Heard) -> bool:
        if isinstance(heard, Order):
            hurrying = heard.command is Command.CARRY_ON
            return heard.brief or (heard.command in own and not hurrying)
        return not isinstance(heard, Unclear) and heard.start >= channel.began

    def listen(seconds: float | None) -> Heard | None:
        asked = channel.began
        heard = host.hear(expect, seconds, own=kept, until=until, tone=tone, via=via)
        while heard and not command_in(heard) and heard.start < asked:  # decoded late, and meant for something else
            heard = host.hear(expect, seconds, own=kept, until=until, via=via)
        return heard

    meanwhile = Meanwhile(expect, answers, one_answer=True, until=never if via else until)
    while not until():
        host.tell(question, via, meanwhile)
        heard = listen(seconds)
        if isinstance(heard, Order) and heard.brief:
            host.tell(lines.THINK_ON(**question.about), via, meanwhile)
            heard = listen(_TO_THINK)
            if heard is None or isinstance(heard, Unclear) or command_in(heard) is Command.CARRY_ON:
                continue
        if not isinstance(heard, Order) or heard.command in own:
            return heard
        if heard.command is Command.PAUSE and not heard.brief:
            host.obey(heard)
    return None


def ask(
    host: Host,
    question: Line,
    expect: Expect,
    *,
    own: Collection[Command] = (),
    until: Until = never,
    via: Channel | None = None,
    needed: bool = False,
    buttons: Buttons | None = None,
) -> Heard | None:
    """Patience, then a reminder, then None. If the answer is `needed`, a pause comes before one last round."""
    press = partial(_press, host, question, expect, own=own, via=via, needed=needed)
    return press(until) if via else _or_tapped(host, question, expect, buttons, until, press)


def _press(
    host: Host,
    question: Line,
    expect: Expect,
    until: Until,
    *,
    own: Collection[Command],
    via: Channel | None,
    needed: bool,
) -> Heard | None:
    silences, heard = 0, None
    for _ in range(_TRIES):
        heard = _put(host, _narrower(question, expect, heard, via), expect, PATIENCE, until, own=own, via=via)
        if until() or (heard and not isinstance(heard, Unclear)):
            return heard
        if heard is None and not host.table.spoken:
            return None  # an empty line is meant
        silences += heard is None
        if silences == 2:
            break
    if heard and expect in MEETING and host.table.spoken:
        return Newcomer("")  # somebody keeps saying what may be a rare name
    if not needed:
        return None
    host.pause(lines.NOBODY_THERE, until)
    return _press(host, question, expect, until, own=own, via=via, needed=False)


def _narrower(question: Line, expect: Expect, missed: Heard | None, via: Channel | None) -> Line:
    """After a miss, unless the question was talked over and may not have been heard, or it is on a screen."""
    if isinstance(missed, Overheard):
        return question + lines.COME_CLOSER()
    if expect not in _NARROWER or not isinstance(missed, Unclear) or (via and not via.spoken):
        return question
    return (
        question if isinstance(missed, Blurted) and question.wording in lines.TO_BE_HEARD_OUT else _NARROWER[expect]()
    )


def confirm(host: Host, wording: Wording, *, via: Channel | None = None, **about: Any) -> bool:
    """Only a yes is a yes."""
    heard = ask(host, host.line(wording, **about), Expect.YESNO, own={Command.WRONG}, via=via)
    return isinstance(heard, Yes)


def propose(host: Host, wording: Wording, *, via: Channel | None = None, until: Until = never, **about: Any) -> bool:
    """Only a no is a no, and silence is waited out."""
    question, own = host.line(wording, **about), {Command.WRONG, Command.CARRY_ON}
    buttons = Buttons(YES_NO, weighty=("No",))
    heard = ask(host, question, Expect.YESNO, own=own, until=until, via=via, needed=True, buttons=buttons)
    return not objects(heard)


def pick(host: Host, wording: Wording, count: int, via: Channel | None = None) -> int | None:
    """A position from 1 to `count`, or None if the asker thinks better of it."""
    buttons = Buttons({**numbered(range(1, count + 1)), "Never mind": Order(Command.ABSTAIN)})
    for _ in range(_TRIES):
        question = host.line(wording, count=count)
        heard = ask(host, question, Expect.NUMBER, own={Command.ABSTAIN}, via=via, buttons=buttons)
        if not isinstance(heard, Number):
            break
        if 1 <= heard.number <= count:
            return heard.number
        host.tell(lines.NO_SUCH_NUMBER(count=count), via)
    return None
