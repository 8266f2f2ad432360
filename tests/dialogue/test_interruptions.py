"""What becomes of a line, or a question, that somebody cuts into."""

from collections import deque
from dataclasses import replace

import pytest

from rigs.tabletop import Notebook
from voicegame.dialogue.asking import ask, confirm
from voicegame.dialogue.host import Host
from voicegame.dialogue.sitting import Sitting
from voicegame.dialogue.switchboard import Switchboard
from voicegame.game.scene import Phase
from voicegame.language import lines
from voicegame.language.heard import Command, Expect, Interruption, Newcomer, No, Order, Unclear, Yes
from voicegame.mod import commands

LINE, DEFINITION = lines.LAST_CHANCE(), lines.DEFINITION(position=1, text="a hat")
SCORES, WRONG, CARRY_ON, REPEAT = map(Order, (Command.SCORES, Command.WRONG, Command.CARRY_ON, Command.REPEAT))


class RowdyTable:
    spoken, muted, now, began = True, False, 0.0, 5.0

    def __init__(self, cuts=(), answers=()):
        self.said, self.obeyed, self._cuts, self._answers = [], [], deque(cuts), deque(answers)
        sitting = Sitting(Notebook(), None, deque())
        self.host = Host(self, Switchboard(sitting), lambda _, order: self.obeyed.append(order))

    def say(self, line, meanwhile):
        self.said.append(line)
        return self._cuts.popleft() if self._cuts else None

    def listen(self, expect, seconds, until, *, tone):
        heard = self._answers.popleft() if self._answers else None
        return heard and replace(heard, start=heard.start or 6.0)


@pytest.mark.parametrize(
    ("line", "cut", "then", "times_said", "obeyed"),
    [
        (LINE, SCORES, None, 2, [SCORES]),
        (LINE, REPEAT, None, 2, []),
        (LINE, CARRY_ON, None, 1, []),
        (DEFINITION, CARRY_ON, None, 2, []),  # no definition may be skipped
        (DEFINITION, WRONG, None, 2, []),
        (LINE, Interruption(), SCORES, 2, [SCORES]),
        (LINE, Interruption(), None, 2, []),
        (LINE, Interruption(), Yes(), 2, []),
    ],
)
def test_a_line_that_is_cut_into(line, cut, then, times_said, obeyed):
    table = RowdyTable([cut], [then])
    table.host.tell(line)
    assert (table.said, table.obeyed) == ([line] * times_said, obeyed)


@pytest.mark.parametrize(("line", "times_said"), [(LINE, 1), (lines.TRUTH(position=1, text="a hat"), 2)])
def test_an_objection_over_a_line_is_the_next_thing_heard_and_does_not_lose_the_truth(line, times_said):
    table = RowdyTable([WRONG], [Yes()])
    table.host.tell(line)
    assert table.said == [line] * times_said
    assert table.host.hear(Expect.COMMAND, 1, own={Command.WRONG}) == WRONG


def test_a_question_is_put_again_after_a_command():
    table = RowdyTable(answers=[SCORES, Yes()])
    assert confirm(table.host, lines.CONFIRM_END)
    assert (len(table.said), table.obeyed) == (2, [SCORES])


def test_a_yes_from_before_the_question_does_not_answer_it():
    assert not confirm(RowdyTable(answers=[Yes(start=4.0), No()]).host, lines.CONFIRM_END)


def test_a_newcomer_who_is_never_made_out_is_not_taken_for_an_empty_chair():
    assert ask(RowdyTable(answers=[Unclear()] * 3).host, lines.WHO_PLAYS(), Expect.NEWCOMER) == Newcomer("")


def test_play_again_called_over_the_fanfare_is_remembered():
    table = RowdyTable([Order(Command.PLAY)])
    table.host = Host(table, table.host.switchboard, commands.obey)
    table.host.sitting.enter(Phase.OVER)
    table.host.say(lines.WINNER, names=["Ann"], points="2 points")
    assert table.host.sitting.again
