"""What the mod does about people's own words, its own misses, and mumbles."""

import pytest

from rigs.tabletop import Tabletop, play, terms
from voicegame.game.rules import Entry, Voting
from voicegame.language import lines
from voicegame.language.heard import Unclear, Yes
from voicegame.plain import folded

QUIET = dict.fromkeys([lines.DEFINITION, lines.HEARD, lines.VOTE, lines.MOVES, lines.LAST_CHANCE], "")


def first_word(script, voting=Voting.IN_TURN, spoken=True):
    table = Tabletop(script=script, always=QUIET)
    table.spoken = spoken
    return table, play(table, terms(entry=Entry.HOUSE, voting=voting)).scored[0]


def asked(*replies):
    return [(lines.WHICH_NUMBER, reply) for reply in replies]


def test_a_vote_may_point_at_a_place_or_at_another_vote():
    _, word = first_word(asked("the last one", "same as Ann", "two, no wait, three"))
    assert word.votes == {"Ann": 4, "Bob": 4, "Cy": 3}


@pytest.mark.parametrize("position", [1, 2, 3, 4])
def test_a_vote_may_describe_its_definition(position):
    def describe(_):
        text = table.sitting.scene.word.slips[position - 1].text
        return f"the one about the {max(folded(text).split(), key=len)}"

    table = Tabletop(script=asked(describe), always=QUIET)
    assert play(table, terms(entry=Entry.HOUSE, voting=Voting.IN_TURN)).scored[0].votes["Ann"] == position


@pytest.mark.parametrize("vote", ["same as Bob", "the one about the dishwasher", "two or three", Unclear()])
def test_a_miss_is_asked_again_more_narrowly(vote):
    table, word = first_word([*asked(vote), (lines.NUMBER_MISSED, "two")])
    assert word.votes["Ann"] == 2
    assert table.said(lines.NUMBER_MISSED)[0].text == "Sorry, Ann. Just the number?"


@pytest.mark.parametrize(
    ("script", "spoken"),
    [
        ([(lines.VOTE, "oops, I meant three"), *asked("two")], True),
        ([*asked("oops, I meant three"), (lines.CHANGE_FOR, "yes"), *asked("two")], True),
        (asked("oops, I meant three", "two"), False),
    ],
)
def test_a_change_of_mind_goes_to_whoever_has_just_voted(script, spoken):
    _, word = first_word([*asked("one"), *script], spoken=spoken)
    assert (word.votes["Ann"], word.votes["Bob"]) == (3, 2)


def second_reading(*replies):
    return [*[(lines.DEFINITION, "")] * 4, *((lines.DEFINITION, reply) for reply in replies)]


def test_a_name_may_come_with_other_words_or_another_choice():
    _, word = first_word(second_reading("it's Ann", "Bob, number four", "Cy, same as Ann"), Voting.BY_NAME)
    assert word.votes == {"Ann": 1, "Bob": 4, "Cy": 1}


@pytest.mark.parametrize(
    ("vote", "question", "position"),
    [("that one for me", lines.WHO_WAS_THAT, 1), ("put me down for two", lines.WHO_WANTS, 2)],
)
def test_a_vote_with_no_name_is_asked_for_one(vote, question, position):
    table, word = first_word([*second_reading(vote), (question, "Bob")], Voting.BY_NAME)
    assert word.votes["Bob"] == position
    assert "Bob" not in [line.about["name"].name for line in table.said(lines.WHICH_NUMBER)[:2]]


@pytest.mark.parametrize("reply", ["three", "carry on"])
def test_hang_on_keeps_the_question_open(reply):
    table, word = first_word([*asked("hang on"), (lines.THINK_ON, reply), *asked(*["three"] * (reply != "three"))])
    assert word.votes["Ann"] == 3 and not table.said(lines.PAUSED)


@pytest.mark.parametrize("stray", [Unclear(), Yes()])
def test_a_mumble_or_a_cheer_does_not_lose_the_undo_after_it(stray):
    table = Tabletop(script=[(lines.SCORES, [stray, "undo"])])
    play(table)
    assert table.public[table.public.index(table.said(lines.SCORES)[0]) + 1].wording is lines.CONFIRM_UNDO


def test_an_echo_left_over_from_the_reveal_does_not_shorten_the_pause_between_words():
    table, began = Tabletop(script=[(lines.SCORES, Unclear())]), {}
    table.watch = lambda: began.setdefault(len(table.public) - 1, table.began)
    play(table)
    scores = table.public.index(table.said(lines.SCORES)[0])
    assert began[scores + 1] - began[scores] == pytest.approx(1 + 2.0)  # the line, and the pause


def test_a_mumble_does_not_lose_the_we_know_that_one_after_it():
    assert play(Tabletop(script=[(lines.ANYONE_KNOW, [Unclear(), "we know that one"])])).draws == 4


def answer_to(moment, question):
    table = Tabletop(script=[(moment, question)])
    game = play(table)
    return game, table.public[table.public.index(table.said(moment)[0]) + 1].text


def test_who_wrote_is_told_after_the_reveal():
    slips = play(Tabletop(), terms(voting=Voting.IN_TURN)).scored[0].slips
    position, (author,) = next((at, slip.authors) for at, slip in enumerate(slips, 1) if slip.authors)
    assert answer_to(lines.SCORES, f"who wrote number {position}")[1] == f"Number {position} was by {author}."


@pytest.mark.parametrize("moment", [lines.WHICH_NUMBER, lines.LAST_CHANCE, lines.ANYONE_KNOW])
def test_who_wrote_is_never_told_before_it(moment):
    table = Tabletop(script=[(moment, "hey mod, who wrote that?")])
    play(table, terms(voting=Voting.IN_TURN))
    assert not table.said(lines.WRITTEN_BY) and not table.said(lines.WAS_THE_TRUTH)
    assert table.said(lines.AFTER_THE_REVEAL)


@pytest.mark.parametrize(
    ("moment", "question", "answer"),
    [
        (lines.ANYONE_KNOW, "how many words have we got left?", "3 words to go, counting this one."),
        (lines.SCORES, "how many words are left", "2 words to go."),
        (lines.LAST_WORD, "how many words are left", "There are no words left."),
        (lines.ANYONE_KNOW, "whose turn is it", "It's over to Ann, Bob and Cy."),
        (lines.ANYONE_KNOW, "hey mod, order us a pizza", "Sorry, I can't do that. For what I can do, say: help."),
        (lines.ANYONE_KNOW, "hey mod", "Yes?"),
    ],
)
def test_a_question_gets_its_answer(moment, question, answer):
    assert answer_to(moment, question)[1] == answer


def test_somebody_who_has_to_go_is_asked_who_they_are():
    script = [(lines.SCORES, "I have to go home now"), (lines.WHO_IS_LEAVING, "Bob"), (lines.CONFIRM_LEAVING, "yes")]
    assert play(Tabletop(script=script)).present == ["Ann", "Cy"]


@pytest.mark.parametrize("request_", ["hang on", "can you repeat the word", "Bob has no phone"])
def test_a_request_is_not_read_out_as_a_fake(request_):
    table = Tabletop(script=[(lines.YOUR_FAKE, request_)], always={lines.THINK_ON: "carry on"})
    word = play(table).scored[0]
    assert folded(request_) not in folded(word.fakes["Ann"]) and not table.said(lines.FAKE_OR_REQUEST)


@pytest.mark.parametrize("fake", ["take a break", "new word"])
def test_what_could_be_a_fake_or_a_request_is_asked_about(fake):
    game = play(Tabletop(script=[(lines.YOUR_FAKE, fake), (lines.FAKE_OR_REQUEST, "yes"), (lines.READ_BACK, "yes")]))
    assert fake in game.scored[0].fakes["Ann"] and game.draws == 3


def test_and_is_obeyed_if_it_was_a_request():
    assert play(Tabletop(script=[(lines.YOUR_FAKE, "new word"), (lines.FAKE_OR_REQUEST, "no")])).draws == 4
