from dataclasses import replace

import pytest

from rigs.tabletop import Notebook, PowerCut, Tabletop, cards, play, terms
from tests.mod.test_reveal import in_turn, table_where
from voicegame.game import facts
from voicegame.game.rules import Entry
from voicegame.language import lines


def favouring(answers, script=()):
    """One word, on which everybody finds the truth."""

    def reply(line):
        word, said = table.sitting.scene.word, answers[line.about["name"].name]
        return said.format(truth=word.truth, **{a: at for at, slip in enumerate(word.slips, 1) for a in slip.authors})

    table = table_where([{}], script, WHICH_FAVOURITE=reply, FAVOURITE_AGAIN=reply)
    return table


def test_none_is_on_unless_it_is_asked_for():
    table = Tabletop()
    game = play(table)
    assert not table.said(lines.WHICH_FAVOURITE) and not table.said(lines.FINALE)
    assert not any(word.double or word.favourites for word in game.scored)


@pytest.mark.parametrize(
    "answer",
    ["{Cy}", "number {Cy}", "Cy", "Cy's", "Cy's one", "I liked Cy's best", "the one about the bells", "same as Ann"],
)
def test_the_most_named_fake_earns_a_point_however_it_is_named(answer):
    table = favouring({"Ann": "{Cy}", "Bob": answer, "Cy": "{Ann}"})
    assert play(table, in_turn(words=1, favourite=True)).scores == {"Ann": 1, "Bob": 1, "Cy": 2}


@pytest.mark.parametrize(
    "answers",
    [
        {"Ann": "Bob", "Bob": "Cy", "Cy": "Ann"},
        {"Ann": "Ann", "Bob": "I pass", "Cy": "{truth}"},
        {"Ann": "", "Bob": "", "Cy": "twelve"},
    ],
)
def test_a_tie_ones_own_fake_the_truth_and_silence_earn_nothing(answers):
    assert set(play(favouring(answers), in_turn(words=1, favourite=True)).scores.values()) == {1}


def test_a_misheard_favourite_can_be_put_right():
    script = [(lines.WHICH_FAVOURITE, "Bob"), (lines.FAVOURS, "that's wrong")]
    game = play(favouring({"Ann": "Cy", "Bob": "I pass", "Cy": "I pass"}, script), in_turn(words=1, favourite=True))
    assert game.scores == {"Ann": 1, "Bob": 1, "Cy": 2}


def test_a_favourite_that_is_never_heard_is_not_dropped_in_silence():
    table = favouring({"Ann": "", "Bob": "I pass", "Cy": "Ann"})
    play(table, in_turn(words=1, favourite=True))
    assert [line.text for line in table.said(lines.ABSTAINS)] == ["No vote from Ann."]


def test_favourites_outlive_a_power_cut_and_count_once():
    answers, agreed = {"Ann": "Cy", "Bob": "Cy", "Cy": "Ann"}, in_turn(words=1, favourite=True)
    memory, asked = Notebook(cut_after=lambda saved: isinstance(saved[-1], facts.Favoured | facts.Crowned)), 0
    for _ in range(4):
        with pytest.raises(PowerCut):
            play(table := favouring(answers), agreed, memory=memory)
        asked += len(table.said(lines.WHICH_FAVOURITE))
    assert asked == 3 and play(favouring(answers), agreed, memory=memory).scores == {"Ann": 1, "Bob": 1, "Cy": 2}


def test_favourites_can_be_called_off_in_the_middle():
    table = favouring({"Ann": "Cy", "Bob": "stop the favorites", "Cy": "Ann"})
    assert set(play(table, in_turn(words=2, favourite=True)).scores.values()) == {2}
    assert len(table.said(lines.WHICH_FAVOURITE)) == 2


@pytest.mark.parametrize("batch", [1, 2, 3])
def test_the_last_word_counts_double_and_the_table_is_told_before_it_hears_the_word(batch):
    table = table_where([{"Bob": "Ann"}])
    assert play(table, in_turn(finale=True, batch=batch)).scores == {"Ann": 8, "Bob": 0, "Cy": 4}
    (finale,) = table.said(lines.FINALE)
    assert table.public[table.public.index(finale) + 1].wording is lines.FINAL_WORD


@pytest.mark.parametrize("batch", [1, 3])
@pytest.mark.parametrize("known", range(3))
def test_whichever_word_is_thrown_back_only_the_last_is_double(known, batch):
    table = Tabletop(script=[*[(lines.ANYONE_KNOW, "")] * known, (lines.ANYONE_KNOW, "we know that one")])
    assert [word.double for word in play(table, terms(finale=True, batch=batch)).scored] == [False, False, True]


def test_a_game_to_a_goal_has_no_finale():
    table = Tabletop(script=[(lines.ANYONE_KNOW, "double finale")])
    game = play(table, terms("deck-around", goal=4, finale=True))
    assert table.said(lines.NO_LAST_WORD) and not any(word.double for word in game.scored)


def test_extras_can_be_asked_for_and_called_off_between_words():
    script = [(lines.ANYONE_KNOW, "play favorite fake"), (lines.WORD, ""), (lines.ANYONE_KNOW, "double finale")]
    game = play(Tabletop(script=script))
    assert [(word.crowned, word.double) for word in game.scored] == [(True, False), (True, False), (True, True)]
    script = [(lines.FINAL_WORD, ""), (lines.ANYONE_KNOW, "cancel the finale")]
    assert not any(word.double for word in play(Tabletop(script=script), terms(finale=True)).scored)


def test_the_table_may_ask_for_childrens_words_even_once_one_is_drawn():
    first = play(Tabletop(), terms(entry=Entry.HOUSE)).scored[0].card.word
    deck = [replace(card, children=at % 20 == 0 and card.word != first) for at, card in enumerate(cards())]
    game = play(Tabletop(script=[(lines.ANYONE_KNOW, "children's words")]), terms(entry=Entry.HOUSE), deck=deck)
    assert game.draws == 4 and [word.card.children for word in game.scored] == [True] * 3


def test_a_deck_that_marks_no_card_for_children_is_played_clean_and_the_table_is_told():
    deck = [replace(card, children=False, family=at % 20 == 0) for at, card in enumerate(cards())]
    game = play(table := Tabletop(), terms(entry=Entry.HOUSE, children=True, family=False), deck=deck)
    assert [word.card.family for word in game.scored] == [True] * 3
    assert lines.NONE_FOR_CHILDREN().text in table.transcript


@pytest.mark.parametrize(
    ("on", "script", "doubles"),
    [
        (True, [(lines.TRUTH, ""), (lines.SCORES, "cancel the finale")], [False] * 3),
        (False, [(lines.TRUTH, ""), (lines.SCORES, "double finale")], [False, False, True]),
        (False, [(lines.LAST_WORD, "double finale"), (lines.TOO_LATE_TO_DOUBLE, "")], [False] * 3),
        (True, [(lines.LAST_CHANCE, "we know that one"), (lines.CONFIRM_REDRAW, "yes")], [False, False, True]),
        (True, [(lines.FINAL_WORD, ""), (lines.ANYONE_KNOW, "two rounds")], [False] * 5 + [True]),
    ],
)
def test_in_a_batch_the_double_is_always_where_the_mod_last_said(on, script, doubles):
    game = play(table_where([{"Bob": "Ann"}], script), in_turn(finale=on, batch=3))
    assert [word.double for word in game.scored] == doubles
