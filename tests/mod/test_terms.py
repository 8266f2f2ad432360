"""The one offer, regulars, and a length that suits the table."""

import pytest

from rigs.tabletop import Notebook, Tabletop, play, terms
from voicegame.game.rules import Entry, Voting
from voicegame.game.suiting import Aspect
from voicegame.language import lines

MANY = ["Ann", "Bob", "Cy", "Di", "Ed", "Flora", "Gus", "Holly", "Ivan", "Jo"]


def evening(names=MANY[:3], script=(), **options):
    table = Tabletop(names, script=script)
    return table, play(table, players=[], **options)


@pytest.mark.parametrize(("players", "words"), [(1, 6), (2, 6), (3, 6), (5, 5), (10, 4)])
def test_the_length_suits_the_table(players, words):
    table, game = evening(MANY[:players])
    assert len(game.scored) == words
    assert f"for {words} words" in table.said(lines.TERMS_AGREED)[0].text
    assert len(table.said(lines.YOUR_FAKE)) == (players * words if players > 1 else 0)


def test_a_big_table_that_only_guesses_has_a_word_each():
    assert len(evening(MANY, [(lines.TERMS_AGREED, "just guessing")])[1].scored) == 10


def test_one_more_round_of_a_short_game_is_as_short():
    assert len(evening(MANY, [(lines.LAST_WORD, "one more round")])[1].scored) == 8


def test_options_that_were_given_keep_their_meaning():
    _, game = evening(["Ann"], given={Aspect.LENGTH, Aspect.ENTRY})
    assert (len(game.scored), game.terms.entry) == (1, Entry.VOICE)


def test_listed_players_keep_the_defaults():
    game = play(Tabletop(["Ann", "Bob"]))
    assert (len(game.scored), game.terms.entry) == (2, Entry.VOICE)


def test_one_offer_takes_the_rules_the_length_and_the_way_in():
    wishes = ["the rules", "deck around", "play to five", "paper"]
    table, game = evening(script=[(lines.TERMS_AGREED, wish) for wish in wishes])
    agreed = game.terms
    assert (agreed.rules, agreed.goal, agreed.voting) == ("deck-around", 5, Voting.IN_TURN)
    assert (agreed.entry, agreed.rotating) == (Entry.PAPER, True)
    assert table.said(lines.HOW_TO_PLAY)


@pytest.mark.parametrize(("wish", "words"), [("a shorter game", 3), ("a longer game", 12), ("four words", 4)])
def test_the_length_can_be_asked_for_loosely(wish, words):
    assert len(evening(script=[(lines.TERMS_AGREED, wish)])[1].scored) == words


def test_a_goal_outlasts_a_change_of_rules():
    _, game = evening(script=[(lines.WHO_PLAYS, "play to four"), (lines.TERMS_AGREED, "deck around")])
    assert (game.terms.rules, game.terms.goal, game.present) == ("deck-around", 4, MANY[:3])


def last_time():
    memory = Notebook()
    script = [(lines.TERMS_AGREED, "just guessing"), (lines.TERMS_AGREED, "four words")]
    evening(script=[*script, (lines.LAST_WORD, "one more round")], memory=memory)
    return Notebook(last=memory.facts)


def test_regulars_are_asked_one_question_and_play_as_they_first_agreed():
    table, game = evening(memory=last_time())
    assert [line.text for line in table.public[1:3]] == [
        "Same three as last time? Ann, Bob and Cy?",
        "Fictionary, for 4 words. I bluff, and you just guess.",
    ]
    assert table.public[3].wording is lines.FIRST_WORD and len(game.scored) == 4


def test_what_is_given_overrules_what_is_remembered():
    _, game = evening(memory=last_time(), given={Aspect.ENTRY})
    assert (game.terms.entry, len(game.scored)) == (Entry.VOICE, 4)


@pytest.mark.parametrize(("names", "entry"), [(["Ann", "Bob"], Entry.HOUSE), (["Di", "Ed"], Entry.VOICE)])
def test_another_table_inherits_only_if_most_of_it_was_there(names, entry):
    _, game = evening(names, [(lines.SAME_AGAIN, "no")], memory=last_time())
    assert (game.present, game.terms.entry, len(game.scored)) == (names, entry, 6)


@pytest.mark.parametrize("moment", [lines.TO_THE_END, lines.ANYONE_KNOW])
def test_listed_players_can_change_the_terms_until_the_first_word_is_under_way(moment):
    game = play(Tabletop(script=[(moment, "play to two")]))
    assert game.terms.goal == 2


def test_paper_after_the_first_draw_brings_a_mod_for_that_word_too():
    game = play(Tabletop(script=[(lines.ANYONE_KNOW, "let's do it on paper")]))
    assert sorted(word.mod for word in game.scored) == ["Ann", "Bob", "Cy"]


def test_the_terms_stand_once_a_fake_is_in():
    table = Tabletop(script=[(lines.LAST_CHANCE, "hey mod, play to ten")])
    assert play(table, terms()).terms.goal is None
    assert table.said(lines.NOT_NOW)
