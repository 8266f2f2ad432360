"""Everybody thinks at once, and whoever is ready comes up first."""

from collections.abc import Sequence

from voicegame.dialogue.host import Host
from voicegame.dialogue.privately import call_everyone_back
from voicegame.dialogue.table import Meanwhile
from voicegame.game.rules import Entry
from voicegame.language import lines
from voicegame.language.heard import Command, Expect, Named, Unsigned, command_in
from voicegame.language.wording import Wording

_TO_THINK = 45.0  # seconds for each word, after which the rest are called in their seats' order
_TO_SPEAK_UP = 4.0


class Queue:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._ready: list[str] = []
        self.detours: dict[str, Command] = {}  # those who have turned to paper or a phone, and so go last
        self._asked = False
        terms = host.game.terms
        aloud = host.table.spoken and terms.entry is Entry.VOICE
        self._ends = host.clock + aloud * min(_TO_THINK, terms.writing_seconds or _TO_THINK) * len(host.game.in_play)

    def others_than(self, name: str) -> bool:
        """Whether somebody else could come up now."""
        host = self._host
        return any(each not in (name, *self.detours, *host.game.seats) for each in host.sitting.awaited)

    def next(self, waiting: Sequence[str]) -> str | None:
        """None after asking who is ready, since much may have changed. A text that awaits its read-back goes first."""
        pending = {name: each.meaning for name in waiting if (each := self._host.sitting.pending_from(name))}
        if checked := next((name for name, meaning in pending.items() if meaning.done()), None):
            return checked
        fresh = [name for name in waiting if name not in pending and name not in self.detours]
        self._ready = [name for name in self._ready if name in fresh]
        if not self._ready and len(fresh) > 1 and self._host.clock < self._ends:
            self._hear_who_is_ready(fresh)
            return None
        return [*self._ready, *fresh, *pending, *(name for name in self.detours if name in waiting)][0]

    def _hear_who_is_ready(self, fresh: Sequence[str]) -> None:
        host = self._host
        call_everyone_back(host)
        self._ask(lines.WHO_IS_NEXT if self._asked else lines.THINK)
        self._asked, self._ends = True, max(self._ends, host.clock + _TO_SPEAK_UP)

        def overtaken() -> bool:
            return not any(name in host.sitting.awaited and name not in host.game.seats for name in fresh)

        while not (self._ready or overtaken()) and host.clock < self._ends:
            heard = host.hear(Expect.NAME, self._ends - host.clock, own={Command.CARRY_ON}, until=overtaken)
            if heard is None:
                self._ends = host.clock
            elif command_in(heard) is Command.CARRY_ON or isinstance(heard, Unsigned):  # "I'm ready", "me"
                self._ask(lines.WHO_IS_READY)
                self._ends = host.clock + _TO_SPEAK_UP if command_in(heard) else self._ends
            host.repeat_if_asked(heard)
            while isinstance(heard, Named):
                self._ready += [heard.name] * (heard.name in fresh)
                heard = host.waiting(Named)

    def _ask(self, wording: Wording) -> None:
        self._host.tell(self._host.line(wording), meanwhile=Meanwhile(Expect.NAME))
