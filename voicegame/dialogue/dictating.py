"""Taking one text from one player, and putting it right until they say yes to it."""

import difflib
import math
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from voicegame.dialogue.asking import PATIENCE, answer, ask
from voicegame.dialogue.host import Host
from voicegame.dialogue.table import Aside, Privacy, Until, never
from voicegame.game.card import Card
from voicegame.language import lines
from voicegame.language.dictation import Draft
from voicegame.language.heard import (
    Command,
    Dictated,
    Expect,
    Heard,
    No,
    Order,
    Overheard,
    Pending,
    Yes,
    command_in,
)
from voicegame.language.wording import Line, Wording
from voicegame.plain import folded

_BEFORE_A_REMINDER, _AFTER_IT = 15.0, 30.0  # seconds
_TRIES_BEFORE_OFFER = 2
_WORTH_SHORTENING = 4  # words saved by reading back only what has changed
_OWN = {Command.BLUFF, Command.ABSTAIN, Command.CARRY_ON}
_REJECTIONS = {Command.AGAIN, Command.WRONG}
_WAYS_OUT = {Command.BLUFF, Command.PAPER, Command.USE_PHONES, Command.ABSTAIN}


class Given(NamedTuple):
    """A definition that its author has confirmed, or the command given instead, or none of these for no answer."""

    text: str = ""
    command: Command | None = None
    pending: Pending | None = None  # to be read back on another visit


@dataclass
class Dictation:
    """The `deadline` cuts off neither somebody who is speaking nor a read-back.

    After two failed tries `way_out` is offered, and a yes to it counts as "bluff for me".
    """

    host: Host
    aside: Aside
    prompt: Line
    card: Card
    way_out: Wording
    until: Until = never
    deadline: float = math.inf
    _draft: Draft = field(init=False)

    def take(self, heard: Heard | None = None, *, others_wait: bool = False) -> Given:
        """What was `heard` on an earlier visit is read back first. If `others_wait`, a slow text is left pending."""
        self._draft = Draft(self.card.word, self.card.part, others_wait=others_wait, foresee=self._render_ahead)
        question, offered_at = self.prompt, 0
        while True:
            heard = heard or self._dictated(question)
            self._note(others_wait=False)
            if isinstance(heard, Dictated) and heard.or_else:
                heard = self._fake_or_request(heard, heard.or_else)
                if not isinstance(heard, Dictated) and command_in(heard) not in _OWN:
                    heard, question = None, self.prompt
                    continue
            if heard is None or isinstance(heard, Order | Pending):
                return Given(command=command_in(heard), pending=heard if isinstance(heard, Pending) else None)
            outcome = self._checked(heard)
            if isinstance(outcome, Given):
                return outcome
            heard = outcome
            # A correction that came with the second no is worth one more read-back.
            if self.aside.spoken and self._draft.tries - offered_at >= _TRIES_BEFORE_OFFER + bool(heard):
                offered_at = self._draft.tries
                if command := self._offer_a_way_out():
                    return Given(command=command)
            question = self.prompt if heard or not self.aside.spoken else self._once_more()

    def _note(self, **changes: Any) -> None:
        self._draft = replace(self._draft, **changes)
        self.host.table.take_down(self._draft)

    def _dictated(self, question: Line) -> Heard | None:
        host, aside = self.host, self.aside

        def asked(question: Line, patience: float) -> Heard | None:
            seconds = min(max(self.deadline - host.clock, PATIENCE), patience)
            over = self.until if aside.spoken else lambda: self.until() or host.clock >= self.deadline
            return answer(host, question, Expect.DICTATION, seconds, own=_OWN, until=over, via=aside)

        self._note(spelling=question.wording is lines.SPELL_THE_WORD)
        heard = asked(question, _BEFORE_A_REMINDER)
        if aside.spoken and host.clock < self.deadline and (heard is None or isinstance(heard, Overheard)):
            heard = asked(self.prompt + (lines.COME_CLOSER if heard else lines.THINK_ON)(), _AFTER_IT)
        return None if isinstance(heard, Overheard) else heard

    def _fake_or_request(self, fake: Dictated, request: Order) -> Heard | None:
        """Some words, such as "take a break", may be either. The request is obeyed if it is not the fake."""
        heard = ask(self.host, lines.FAKE_OR_REQUEST(), Expect.READ_BACK, own=_REJECTIONS, via=self.aside)
        if isinstance(heard, Yes):
            return replace(fake, or_else=None)
        if not isinstance(heard, No):
            return None
        if request.command not in {*_OWN, Command.REPEAT}:
            self.host.obey(request)
        return request

    def _checked(self, heard: Heard) -> Given | Dictated | None:
        """What they settled on, or their correction, or None if they must say it again."""
        text = self._fresh(heard) if isinstance(heard, Dictated) else lines.NOTHING_THERE()
        if isinstance(text, str) and isinstance(heard, Dictated):
            return self._read_back(heard, text) if self._needs_a_yes(heard.text, text) else Given(text)
        if isinstance(text, Line) and (isinstance(heard, Dictated) or not self.aside.spoken):
            self.host.tell(text, self.aside)
            self._note(offered="")
        self._note(tries=self._draft.tries + 1)
        return None

    def _fresh(self, heard: Dictated) -> str | Line | None:
        """The likeliest wording that has not been turned down, as it would be read out, or why it cannot be."""
        rejected = {folded(text) for text in self._draft.rejected}
        wordings = (heard.text, *heard.others) if heard.text or not rejected else ()
        vetted = (self.host.sitting.vet(text, self.card) for text in wordings)
        return next((each for each in vetted if isinstance(each, Line) or folded(each) not in rejected), None)

    def _needs_a_yes(self, given: str, tidied: str) -> bool:
        """What was typed is shown again only if tidying changed its words."""
        return self.aside.spoken or (self.aside.privacy is not Privacy.PIPE and folded(given) != folded(tidied))

    def _read_back(self, dictated: Dictated, text: str) -> Given | Dictated | None:
        line = self._read_back_line(text, dictated.adds)
        self._note(offered=text, history=dictated.history)
        own = {*_REJECTIONS, Command.BLUFF}
        heard = ask(self.host, line, Expect.READ_BACK, own=own, until=self.until, via=self.aside)
        if isinstance(heard, Yes) or command_in(heard) is Command.BLUFF:
            return Given(text) if isinstance(heard, Yes) else Given(command=Command.BLUFF)
        if isinstance(heard, Dictated) and heard.adds:
            return heard
        if heard and self.aside.spoken:
            self._note(tries=self._draft.tries + 1, rejected=(*self._draft.rejected, text))
        else:  # silence turns nothing down
            self._note(tries=self._draft.tries + 1, offered="")
        return heard if isinstance(heard, Dictated) else None

    def _read_back_line(self, text: str, added: bool) -> Line:
        """They may have talked over the last one, to add to it."""
        change = "" if added else _changed_part(self._draft.offered.split(), text.split())
        if self.aside.spoken and change:
            return lines.READ_BACK_CHANGE(change=change, text=text)
        return self.host.line(lines.READ_BACK, text=text) if self.aside.spoken else lines.SHOWN_BACK(text=text)

    def _render_ahead(self, heard: Dictated) -> None:
        if isinstance(text := self._fresh(heard), str):
            self.host.sitting.coming.append(lines.READ_BACK(1, text=text))

    def _once_more(self) -> Line:
        several = self._draft.tries > 1
        wording = (lines.SPELL_THE_WORD if several else lines.WHICH_WORD) if self._draft.offered else lines.ONCE_MORE
        return self.host.line(wording, **self.prompt.about)

    def _offer_a_way_out(self) -> Command | None:
        own = {*_WAYS_OUT, *_REJECTIONS}
        heard = ask(self.host, self.host.line(self.way_out), Expect.WAY_OUT, own=own, until=self.until, via=self.aside)
        command = Command.BLUFF if isinstance(heard, Yes) else command_in(heard)
        offered = _WAYS_OUT if self.way_out is lines.OFFER_WAYS_OUT else {Command.BLUFF, Command.ABSTAIN}
        return command if command in offered else None


def _changed_part(before: list[str], now: list[str]) -> str:
    """With a word on either side. Empty unless that is much shorter than the whole."""
    changes = [each for each in difflib.SequenceMatcher(None, before, now).get_opcodes() if each[0] != "equal"]
    put_in = changes and all(kind != "delete" for kind, *_ in changes)
    part = now[max(changes[0][3] - 1, 0) : max(changes[-1][4] + 1, 3)] if before and put_in else now
    return " ".join(part).strip(",") if len(now) - len(part) >= _WORTH_SHORTENING else ""
