"""What a rotating mod or the table has ruled holds, whatever happens next."""

import itertools
import random

import pytest

from rigs.tabletop import Notebook, PowerCut, Tabletop, play, terms
from tests.mod.test_reveal import in_turn, table_where
from voicegame.game import facts
from voicegame.game.card import Card
from voicegame.game.player import Player
from voicegame.game.rules import Terms
from voicegame.game.scoring import Slip
from voicegame.game.state import Game
from voicegame.language import lines

DECK = [Card("snood", "a net for the hair", "noun", wordings=("a hairnet", "a little bag that holds a bun in place"))]
NAMES = ("Ann", "Bob", "Cy", "Di")


def as_mod(fakes, script, memory=None):
    """The slips are listed after the truth in the order of the alphabet, which is how `fakes` are given."""
    fakes = iter(fakes)
    table = Tabletop(NAMES, script, {lines.YOUR_FAKE: lambda _: next(fakes), lines.READ_BACK: "yes"})
    return table, lambda: play(table, terms(rotating=True, words=1), deck=DECK, memory=memory).scored[0]


def merging(first, second):
    asked = [(lines.MOD_ALL_GOOD, "no"), (lines.MOD_SEND_BACK, "no"), (lines.MOD_MERGE, "yes")]
    return [*asked, (lines.WHICH_FIRST, str(first)), (lines.WHICH_SECOND, str(second))]


def sending_back(position):
    return [(lines.MOD_ALL_GOOD, "no"), (lines.MOD_SEND_BACK, "yes"), (lines.WHICH_FIRST, str(position))]


def written(word):
    return {slip.text: len(slip.authors) for slip in word.slips if slip.authors}


UNLIKE = ("a cake made from turnips", "a green ladder", "a hat for a horse")
ALIKE = ("a little boat", "a small boat", "a wet sock")


def test_a_merge_outlives_the_sending_back_of_another_slip():
    _, word = as_mod([*UNLIKE, "a wet sock"], [*merging(3, 4), *sending_back(2)])
    assert written(word()) == {"a green ladder": 2, "a wet sock": 1}


def test_a_merge_goes_with_the_slip_that_is_sent_back():
    _, word = as_mod([*UNLIKE, "a wet sock"], [*merging(3, 4), *sending_back(4)])
    assert written(word()) == {"a cake made from turnips": 1, "a green ladder": 1, "a wet sock": 1}


def test_a_merge_outlives_a_power_cut():
    memory = Notebook(cut_after=lambda saved: isinstance(saved[-1], facts.Compared))
    with pytest.raises(PowerCut):
        as_mod(UNLIKE, merging(3, 4), memory)[1]()
    assert written(as_mod((), (), memory)[1]()) == {"a cake made from turnips": 1, "a green ladder": 2}


def test_a_refused_merge_is_not_made_when_the_mod_leaves():
    leaving = [(lines.MOD_ALL_GOOD, lambda _: f"{table.sitting.scene.word.mod} is leaving")]
    table, word = as_mod(ALIKE, [(lines.MOD_ALIKE, "no"), *leaving, (lines.CONFIRM_LEAVING, "yes")])
    assert written(word()) == dict.fromkeys(ALIKE, 1)


def test_a_refused_merge_is_not_put_again_after_a_slip_is_sent_back():
    table, word = as_mod([*ALIKE, "a tin drum"], [(lines.MOD_ALIKE, "no"), *sending_back(4)])
    assert len(written(word())) == 3 and len(table.said(lines.MOD_ALIKE)) == 1


def test_the_mod_may_think_better_of_a_refusal():
    _, word = as_mod(ALIKE, [(lines.MOD_ALIKE, "no"), *merging(2, 3)])
    assert written(word()) == {"a little boat": 2, "a wet sock": 1}


def test_a_fake_that_matches_any_wording_of_the_truth_is_the_truth():
    fakes = {"Ann": "a small bag that holds a bun in place", "Bob": UNLIKE[0], "Cy": UNLIKE[1]}
    (word,) = play(table_where([{}], fakes=fakes), in_turn(words=1), deck=DECK).scored
    assert word.slips[word.truth - 1].authors == ("Ann",)


@pytest.mark.parametrize(
    "put_right",
    [[(lines.WHOSE_VOTE, "end the game")], [(lines.WHOSE_VOTE, "Bob"), (lines.WHICH_NUMBER, "end the game")]],
)
def test_ending_the_game_after_an_undo_lets_the_votes_stand(put_right):
    undo = [(lines.WORD, ""), (lines.ANYONE_KNOW, "undo"), (lines.CONFIRM_UNDO, "yes")]
    table = table_where([{"Bob": "Ann"}], [*undo, *put_right, (lines.CONFIRM_END, "yes")])
    assert play(table, in_turn()).scores == {"Ann": 2, "Bob": 0, "Cy": 1}
    assert table.said(lines.WINNER)[0].text == "The winner, with 2 points, is Ann!"


def test_redraws_anywhere_in_any_batch_leave_everybody_their_words():
    for players, circuits, batch, seed in itertools.product((1, 2, 3), (1, 2, 3), (2, 3, 7), range(8)):
        chance, names = random.Random(seed), NAMES[:players]
        game = Game([facts.Agreed(Terms(circuits=circuits)), *(facts.Joined(Player(name)) for name in names)])
        while not game.decided:
            for _ in range(0 if game.in_play else batch):
                if turn := game.next_turn():
                    game.apply(facts.Drawn(game.draws + 1, DECK[0], *turn))
            assert len(game.scored) + game.words_left == players * circuits
            number = game.in_play[0].number
            played = (
                facts.Shuffled(number, (Slip("", real=True),), False),
                facts.Closed(number),
                facts.Revealed(number),
            )
            for fact in [facts.Discarded(chance.choice(game.in_play).number)] if chance.random() < 0.4 else played:
                game.apply(fact)
        assert sorted(word.turn for word in game.scored) == sorted(names * circuits)


@pytest.mark.parametrize(("family", "read_out"), [(True, False), (False, True)])
def test_family_mode_sends_back_a_fake_that_insults_a_player(family, read_out):
    table = table_where([{}], [(lines.YOUR_FAKE, "an ugly fool like Bob")])
    table.always[lines.ONCE_MORE] = "a tin drum"
    play(table, in_turn(words=1, family=family))
    assert ("ugly fool" in table.transcript) == read_out


def test_a_merge_is_said_back_and_can_be_undone():
    table, word = as_mod(UNLIKE, [*merging(3, 4), (lines.MOD_ALL_GOOD, "undo")])
    assert written(word()) == dict.fromkeys(UNLIKE, 1)
    assert [line.about["positions"] for line in table.private if line.wording is lines.MOD_MERGED] == [(3, 4)]


def test_of_two_merges_the_mod_says_which_to_undo():
    undoing = [(lines.MOD_ALL_GOOD, "undo"), (lines.WHICH_FIRST, "2")]
    _, word = as_mod(UNLIKE, [*merging(1, 2), *merging(3, 4), *undoing])
    assert written(word()) == {"a cake made from turnips": 1, "a green ladder": 2}
