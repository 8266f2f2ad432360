"""A rotating mod goes through the fakes in private, before they are read. No author is named."""

from itertools import combinations

from voicegame.dialogue.asking import ask, confirm, objects, pick, propose
from voicegame.dialogue.host import Host
from voicegame.dialogue.privately import aside_with, keep_in_view
from voicegame.dialogue.table import Aside, Privacy, Restart
from voicegame.game import facts
from voicegame.game.rules import Entry
from voicegame.game.word import Word
from voicegame.language import lines
from voicegame.language.heard import Command, Expect, Order
from voicegame.language.wording import Line
from voicegame.mod.grouping import Pair, grouped, rulings
from voicegame.plain import folded

_Positions = tuple[int, ...]  # from 1, as the mod hears them


def check_slips(host: Host, word: Word, texts: list[str], alike: set[Pair]) -> None:
    """Save the mod's rulings on which `texts` are read as one. The truth is the first."""
    with aside_with(host, word.turn, as_mod=True) as aside:
        _Check(host, aside, word, texts, alike).run()


class _Check:
    def __init__(self, host: Host, aside: Aside, word: Word, texts: list[str], alike: set[Pair]) -> None:
        self._host, self._aside, self._word, self._texts, self._alike = host, aside, word, texts, alike
        self._slips = [
            (lines.MOD_SLIP if position > 1 else lines.MOD_TRUTH_SLIP)(position=position, text=text)
            for position, text in enumerate(texts, 1)
        ]
        self._listed = aside.privacy is Privacy.PHONE  # where they stay in view

    def run(self) -> None:
        host, aside = self._host, self._aside
        keep_in_view(aside, self._slips)
        if self._alike or host.game.terms.entry is not Entry.PAPER:  # on paper the mod has just read them in
            self._list()
        piped = aside.privacy is Privacy.PIPE  # which expects every prompt
        for first, second in sorted(self._alike - set(() if piped else rulings(self._word, self._texts))):
            positions = first + 1, second + 1
            self._rule(positions, same=propose(host, lines.MOD_ALIKE, via=aside, positions=positions))
        while not self._ready():
            self._list()
            if confirm(host, lines.MOD_SEND_BACK, via=aside):
                self._send_back()
            elif confirm(host, lines.MOD_MERGE, via=aside):
                self._merge()

    def _list(self) -> None:
        for slip in () if self._listed else self._slips:
            self._host.tell(slip, self._aside)
        self._listed = True

    def _rule(self, positions: _Positions, *, same: bool) -> None:
        for first, second in combinations((self._texts[position - 1] for position in positions), 2):
            self._host.sitting.record(facts.Compared(self._word.number, first, second, same))

    @property
    def _merged(self) -> list[_Positions]:
        groups = grouped(len(self._texts), self._alike, rulings(self._word, self._texts))
        return [tuple(place + 1 for place in group) for group in groups if group[1:]]

    def _ready(self) -> bool:
        """Whatever is merged is said first, and can be undone."""
        host, aside = self._host, self._aside
        while True:
            merged = self._merged
            self._tell_of([lines.MOD_MERGED(positions=group, position=group[0]) for group in merged])
            own = {Command.WRONG, Command.CARRY_ON, *([Command.UNDO] if merged else [])}
            heard = ask(host, lines.MOD_ALL_GOOD(merged=merged), Expect.YESNO, own=own, via=aside, needed=True)
            if not (isinstance(heard, Order) and heard.command is Command.UNDO):
                return not objects(heard)
            if group := self._which(merged, heard):
                self._rule(group, same=False)
                host.tell(lines.MOD_PARTED(positions=group), aside)

    def _tell_of(self, merges: list[Line]) -> None:
        if self._aside.privacy is Privacy.PHONE:
            keep_in_view(self._aside, [*self._slips, *merges])
        elif merges:
            self._host.tell(sum(merges[1:], merges[0]) + lines.MOD_CAN_UNDO(), self._aside)

    def _which(self, merged: list[_Positions], undo: Order) -> _Positions | None:
        if len(merged) == 1:
            return merged[0]
        position = undo.numbers[0] if undo.numbers else self._pick()
        return next((group for group in merged if position in group), None)

    def _merge(self) -> None:
        one = self._pick()
        other = one and pick(self._host, lines.WHICH_SECOND, len(self._texts), self._aside)
        if one and other:
            self._rule((one, other), same=True)

    def _send_back(self) -> None:
        position = self._pick()
        if position is None or position == 1:
            return
        unwanted = folded(self._texts[position - 1])
        for name in [name for name, text in self._word.fakes.items() if folded(text) == unwanted]:
            self._host.sitting.record(facts.SentBack(self._word.number, name))
            self._host.scene.notices[name] = lines.SENT_BACK().text
        raise Restart

    def _pick(self) -> int | None:
        return pick(self._host, lines.WHICH_FIRST, len(self._texts), self._aside)
