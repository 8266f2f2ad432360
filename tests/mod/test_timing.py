"""Early and late votes, and pile-ups, with each name placed in time against a definition."""

from dataclasses import replace

import pytest

from rigs.tabletop import Tabletop, play, terms
from voicegame.game.rules import Entry
from voicegame.language import lines
from voicegame.language.heard import Command, Named, Order, Unclear
from voicegame.mod.offers import Offers

SECONDS = 4  # of each definition
QUIET = dict.fromkeys([lines.DEFINITION, lines.HEARD, lines.VOTE, lines.MOVES, lines.AND_WHO_ELSE, lines.AGAIN_FOR], "")
QUIET |= {lines.LAST_CHANCE: "", lines.VOTE_RIGHT: "yes"}


class Impatient(Tabletop):
    """`calls` are by position in the first word's second reading: what is heard, and how far into the definition."""

    def __init__(self, calls, script=(), again=()):
        super().__init__(script=script, always=QUIET)
        self._calls, self.late, self.cut = dict(calls), [], []
        self._again = dict(again)  # for when a definition is read once more
        self.minds.intention = lambda name: 4  # which is what they say if they are asked

    def say(self, line, meanwhile=None, heard_by=None):
        super().say(line, meanwhile, heard_by)
        if line.wording is not lines.DEFINITION or not self.said(lines.VOTE_BY_NAME):
            return None
        position = line.about["position"]
        for heard, seconds in self._calls.pop(position, None) or self._again.pop(position, []):
            heard = replace(heard, start=self.began + seconds, end=self.began + seconds + 0.5)
            if seconds < SECONDS - 1 and meanwhile.stops(heard):
                self.now = heard.end + 0.3
                self.cut.append(position)
                return heard
            self.late.append(heard)
        self.now += SECONDS
        return None

    def listen(self, *arguments, **options):
        return self.late.pop(0) if self.late else super().listen(*arguments, **options)

    def first_word(self):
        return play(self, terms(entry=Entry.HOUSE)).scored[0]

    def between(self, first, last):
        texts = [line.text for line in self.public[self.public.index(self.said(lines.VOTE_BY_NAME)[0]) :]]
        start, end = (next(at for at, text in enumerate(texts) if text.startswith(f"{n}. ")) for n in (first, last))
        return [text[:2] if text[0].isdigit() else text for text in texts[start:end]]


@pytest.mark.parametrize(
    ("seconds", "spoken", "meant"),
    [
        (4, -0.1, (1,)), (4, 0.9, (1,)), (4, 1.8, (1, 2)), (4, 2.6, (2,)), (4, 9, (2,)),
        (1.4, 0.4, (1,)), (1.4, 0.9, (2,)), (1.7, 0.9, (1,)), (10, 4, (1, 2)), (10, 7, (2,)), (4, -30, ()),
    ],
)  # fmt: skip
def test_a_name_belongs_to_the_definition_just_heard(seconds, spoken, meant):
    offers = Offers()
    offers.read(1, -10, -5)
    offers.read(2, 0, seconds)
    assert offers.meant(spoken) == meant


def test_a_name_over_the_end_of_a_definition_is_for_that_one_and_does_not_stop_it():
    table = Impatient({2: [(Named("Ann"), 3.5)]})
    assert table.first_word().votes["Ann"] == 2
    assert table.between(2, 3) == ["2.", "Ann."] and not table.cut


def test_a_name_over_the_start_of_the_next_stops_it_and_is_said_back_with_its_number():
    table = Impatient({3: [(Named("Ann"), 0.6)]})
    assert table.first_word().votes["Ann"] == 2
    assert table.between(3, 4) == ["3.", "Ann. Number 2.", "3."] and table.cut == [3]


def test_any_name_over_the_first_definition_is_for_that_one():
    assert Impatient({1: [(Named("Ann"), 0.3)]}).first_word().votes["Ann"] == 1


@pytest.mark.parametrize(("answer", "vote"), [("two", 2), ("three", 3), ("", 4)])
def test_a_name_in_the_middle_is_asked_about_and_never_assumed(answer, vote):
    table = Impatient({3: [(Named("Ann"), 1.8)]}, [(lines.WHICH_OF_TWO, answer)])
    assert table.first_word().votes["Ann"] == vote
    assert table.said(lines.WHICH_OF_TWO)[0].text == "Ann, was that for number 2, or 3?"


def test_a_name_said_again_in_good_time_needs_no_question():
    table = Impatient({3: [(Named("Ann"), 1.8), (Named("Ann"), 4.2)]})
    assert table.first_word().votes["Ann"] == 3 and not table.said(lines.WHICH_OF_TWO)


def test_an_objection_over_the_next_definition_is_to_the_last_say_back():
    table = Impatient({1: [(Named("Ann"), 4.2)], 2: [(Order(Command.WRONG), 0.3)]})
    assert table.first_word().votes["Ann"] == 4
    assert table.between(2, 3) == ["2.", "Sorry. Who wants this one? Number 1.", "2."]


def test_a_pile_up_is_answered_with_whom_the_mod_has_and_a_call_for_the_rest():
    table = Impatient({2: [(Named("Ann"), 4.2), (Unclear(), 4.2)]}, [(lines.AND_WHO_ELSE, ["Bob", "Cy"])])
    assert table.first_word().votes == {"Ann": 2, "Bob": 2, "Cy": 2}
    assert table.between(2, 3) == ["2.", "Ann.", "And who else?", "Bob. Cy."]


def test_a_laugh_in_the_middle_of_a_definition_is_not_asked_about():
    table = Impatient({2: [(Unclear(), 1.8)]})
    table.first_word()
    assert table.between(2, 3) == ["2."]


def test_only_votes_that_nobody_disputed_teach_a_voice():
    calls = {1: [(Named("Ann"), 4.2)], 2: [(Named("Bob"), 4.2)], 3: [(Named("Bob"), 4.2)]}
    table = Impatient(calls, [(lines.HEARD, ""), (lines.HEARD, "that's wrong")])
    assert table.first_word().votes == {"Ann": 1, "Bob": 3, "Cy": 4}
    assert table.votes_learnt == ["Ann"]


def test_a_word_that_is_reopened_teaches_no_voice():
    script = [(lines.ANYONE_KNOW, ""), (lines.ANYONE_KNOW, "undo"), (lines.CONFIRM_UNDO, "yes")]
    table = Impatient({1: [(Named("Ann"), 4.2)]}, [*script, (lines.WHOSE_VOTE, "Ann")])
    assert table.first_word().votes["Ann"] == 4 and not table.votes_learnt


def test_a_laugh_does_not_stop_the_mod_asking_who_else_later():
    calls = {1: [(Unclear(), 4.2)], 2: [(Named("Ann"), 4.2), (Unclear(), 4.2)]}
    table = Impatient(calls, [(lines.WHO_WAS_THAT, ""), (lines.AND_WHO_ELSE, "Bob")])
    assert table.first_word().votes["Bob"] == 2


def test_a_name_as_a_definition_is_repeated_on_request_is_for_that_one():
    table = Impatient({3: [(Order(Command.REPEAT), 2.5)]}, again={3: [(Named("Ann"), 0.2)]})
    assert table.first_word().votes["Ann"] == 3


def test_a_name_called_just_before_a_pause_counts():
    table = Impatient({3: [(Named("Ann"), 2.6), (Order(Command.PAUSE), 2.9)]})
    assert table.first_word().votes["Ann"] == 3 and table.said(lines.PAUSED)


def test_an_objection_is_followed_up_even_when_another_question_was_being_put():
    script = [(lines.WHICH_OF_TWO, "that's wrong"), (lines.WHOSE_VOTE, "Bob"), (lines.WHICH_OF_TWO, "two")]
    table = Impatient({3: [(Named("Ann"), 1.8), (Named("Bob"), 4.2)]}, script)
    assert table.first_word().votes == {"Ann": 2, "Bob": 4, "Cy": 4}


@pytest.mark.parametrize(("right", "vote"), [("no", 4), ("yes", 1)])
def test_whoever_calls_as_the_votes_close_is_asked_about_their_vote(right, vote):
    def call(_):
        table.late.append(Named("Ann", start=table.now))
        return ""

    calls = {1: [(Named(name), 4.2) for name in ("Ann", "Bob", "Cy")]}
    table = Impatient(calls, [(lines.LAST_CHANCE, call), (lines.VOTE_RIGHT, right)])
    assert table.first_word().votes == {"Ann": vote, "Bob": 1, "Cy": 1}


def test_a_name_as_the_next_number_begins_is_for_the_one_before():
    def call(_):
        table.late.append(Named("Ann", start=table.began + 0.1))
        return ""

    mumbles = [(lines.WHICH_NUMBER, "mumble"), (lines.NUMBER_MISSED, "mumble")]
    calls = {1: [(Named("Bob"), 4.2), (Named("Cy"), 4.2)]}
    table = Impatient(calls, [*mumbles, (lines.THIS_ONE, ""), (lines.THIS_ONE, ""), (lines.THIS_ONE, call)])
    assert table.first_word().votes["Ann"] == 2
