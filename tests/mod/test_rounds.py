import itertools

import pytest

from rigs.tabletop import NAMES, Notebook, PowerCut, Tabletop, cards, intended_votes, play, terms
from voicegame.game import facts
from voicegame.game.card import Card
from voicegame.game.player import Player
from voicegame.game.rules import Entry, Voting
from voicegame.game.state import Game
from voicegame.language import lines

WAYS = [
    terms(),
    terms("deck-around", goal=5),
    terms(voting=Voting.IN_TURN, rotating=True, circuits=2),
    terms("deck-around", goal=4, voting=Voting.BY_NAME, batch=3),
    terms(entry=Entry.HOUSE),
    terms(entry=Entry.PAPER, rotating=True, batch=2),
    terms(favourite=True, finale=True, children=True),
]


@pytest.mark.parametrize("agreed", WAYS)
@pytest.mark.parametrize("count", [2, 5, 12])
def test_every_way_of_playing_scores_the_votes_that_were_meant(agreed, count):
    table = Tabletop([f"Player {letter}" for letter in "BCDFGHJKLMNP"[:count]])
    game = play(table, agreed)
    assert game.ended and game.decided
    assert [word.votes for word in game.scored] == intended_votes(table, game)
    assert len({word.card.word for word in game.scored}) == len(game.scored)
    assert all(len(word.slips) >= 4 for word in game.scored)
    (winner,) = table.said(lines.WINNER) + table.said(lines.WINNERS)
    assert [player.name for player in winner.about["names"]] == game.leaders


@pytest.mark.parametrize("agreed", WAYS)
def test_a_cut_after_any_fact_ends_on_the_same_words_votes_and_scores(agreed):
    whole = play(Tabletop(), agreed)
    memory = Notebook(cut_after=lambda saved: any(isinstance(fact, facts.Drawn) for fact in saved))
    for cuts in itertools.count():
        try:
            play(Tabletop(), agreed, memory=memory)
        except PowerCut:
            if facts.Ended() in memory.facts:
                break
        assert cuts < 500
    assert cuts > 15
    resumed = Game(memory.facts)
    assert [(w.card, w.slips, w.votes) for w in resumed.scored] == [(w.card, w.slips, w.votes) for w in whole.scored]
    assert resumed.scores == whole.scores


def test_an_unfinished_game_is_offered_and_can_be_declined():
    memory = Notebook(cut_after=lambda saved: isinstance(saved[-1], facts.Closed))
    with pytest.raises(PowerCut):
        play(Tabletop(), memory=memory)
    table = Tabletop(script=[(lines.OFFER_RESUME, "no")])
    assert len(play(table, terms(seed=2), memory=Notebook(memory.facts), resume=None).scored) == 3
    assert table.said(lines.FIRST_WORD) and not table.said(lines.RESUMED)


def test_definitions_are_read_twice_in_the_same_order():
    table = Tabletop(["Ann"])
    (word,) = play(table).scored
    assert [line.about["text"] for line in table.said(lines.DEFINITION)] == [slip.text for slip in word.slips] * 2


def test_house_bluffs_are_the_cards_own_two_and_then_another_of_its_part_of_speech():
    owners = {text: card for card in cards() for bluff in card.bluffs for text in bluff}
    for word in play(Tabletop(), terms(entry=Entry.HOUSE, circuits=2)).scored:
        lenders = [owners[slip.text] for slip in word.slips if not slip.real]
        assert [card.word for card in lenders].count(word.card.word) == 2
        assert {card.part for card in lenders} == {word.card.part}


def test_a_known_word_is_replaced_at_no_cost():
    stray_yes, meant_yes = ([(lines.ANYONE_KNOW, "yes"), (lines.CONFIRM_ANOTHER, sure)] for sure in ("", "yes"))
    table = Tabletop(script=[(lines.ANYONE_KNOW, "we know that one"), *meant_yes, *stray_yes])
    game = play(table)
    assert (game.draws, len(game.scored), len(game.seen)) == (5, 3, 5)


def test_a_batch_is_written_in_one_visit_each():
    table = Tabletop()
    play(table, terms(batch=3))
    assert (len(table.said(lines.COME_UP)), len(table.said(lines.YOUR_FAKE))) == (3, 9)


def test_the_game_ends_with_a_winner_when_the_deck_runs_out():
    table = Tabletop()
    game = play(table, deck=[Card("snood", "a hair net"), Card("snood", "a short fishing line")])
    assert len(game.scored) == 1 and table.said(lines.OUT_OF_WORDS) and game.ended
    (other,) = game.scored[0].card.other_senses
    assert {other, game.scored[0].card.definition} == {"a hair net", "a short fishing line"}
    assert other in table.said(lines.FIRST_WORD)[0].text


def test_of_numbered_senses_one_is_played_and_the_other_announced():
    (word,) = play(Tabletop(), deck=[Card("snood", "1. a hair net. 2. a short fishing line")]).scored
    assert {*word.card.other_senses, word.slips[word.truth - 1].text} == {"a hair net", "a short fishing line"}


def test_the_table_may_ask_for_another_circuit_and_another_game():
    table = Tabletop(script=[(lines.LAST_WORD, "one more round"), (lines.PLAY_AGAIN, "yes")])
    last = play(table)
    assert len(table.said(lines.FIRST_READING)) == 6 + 3
    assert last.present == list(NAMES) and last.terms.seed != 1


def test_a_table_that_has_walked_off_is_waited_for():
    silence = dict.fromkeys([lines.DEFINITION, lines.WHICH_NUMBER, lines.WHICH_NUMBER_AGAIN, lines.ABSTAINS], "")
    table = Tabletop(always=silence)

    def come_back(_):
        assert len(table.said(lines.WHICH_NUMBER) + table.said(lines.WHICH_NUMBER_AGAIN)) == 6
        table.always.clear()
        return "carry on"

    table.script.append((lines.NOBODY_THERE, come_back))
    game = play(table)
    assert [word.votes for word in game.scored] == intended_votes(table, game)


def test_a_redraw_in_a_batch_that_spans_two_circuits_costs_nobody_a_turn():
    script = [*[(lines.YOUR_FAKE, "bluff for me")] * 6, (lines.YOUR_FAKE, "we know that one")]
    game = play(Tabletop(script=script), terms(batch=2, circuits=2))
    assert sorted(word.turn for word in game.scored) == sorted(NAMES * 2)


def test_no_house_bluff_comes_back_as_a_truth():
    bare = [Card(card.word, card.definition, card.part) for card in cards()[:110]]
    for seed in range(3):
        game = play(Tabletop(["Ann"]), terms(entry=Entry.HOUSE, circuits=15, seed=seed), deck=bare)
        assert len(game.definitions_read) == 15 * 4


def test_a_new_player_at_play_again_joins_the_next_game():
    script = [(lines.PLAY_AGAIN, "new player"), (lines.NEWCOMER, "Bob")]
    assert play(Tabletop(["Ann", "Bob"], script=script), players=[Player("Ann")]).present == ["Ann", "Bob"]
