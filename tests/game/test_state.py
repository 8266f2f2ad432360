import random

from voicegame.game import facts
from voicegame.game.card import Card
from voicegame.game.player import Player
from voicegame.game.rules import Terms
from voicegame.game.scene import Scene
from voicegame.game.scoring import Slip
from voicegame.game.state import Game
from voicegame.game.views import public_view

SLIPS = (Slip("true", real=True), Slip("ann's", ("Ann",)), Slip("bob's", ("Bob",)), Slip("house"))


def seated(names, **terms):
    return Game([facts.Agreed(Terms(**terms)), *(facts.Joined(Player(name)) for name in names)])


def open_word(game, slips=SLIPS):
    number = game.draws + 1
    game.apply(facts.Drawn(number, Card(f"word{number}", "true"), *game.next_turn()))
    game.apply(facts.Shuffled(number, slips, False))
    return game.words[number]


def close_word(game, word, **votes):
    for name, position in votes.items():
        game.apply(facts.Voted(word.number, name, position))
    game.apply(facts.Closed(word.number))
    game.apply(facts.Revealed(word.number))


def play_at_random(game, chance):
    word = open_word(game, (Slip("true", real=True), Slip("fake", (chance.choice(game.present),))))
    close_word(game, word, **{name: chance.randint(1, 2) for name in game.voters(word)})


def test_circuits_end_when_everyone_has_had_the_same_number_of_words():
    for seed in range(100):
        chance = random.Random(seed)
        names, circuits = [f"P{seat}" for seat in range(chance.randint(2, 12))], chance.randint(1, 3)
        game = seated(names, circuits=circuits, rotating=True, seed=seed)
        while not game.decided:
            play_at_random(game, chance)
        first = names.index(game.scored[0].mod)
        assert [word.mod for word in game.scored] == (names[first:] + names[:first]) * circuits
        assert all(word.mod not in word.votes for word in game.scored)
        assert game.leaders == [name for name in names if game.scores[name] == max(game.scores.values())]


def test_a_goal_ends_the_game_at_the_first_word_with_one_leader_past_it():
    ties_played_on = 0
    for seed in range(200):
        chance = random.Random(seed)
        game = seated("ABCD", rules="deck-around", goal=(goal := chance.randint(1, 15)))
        while True:
            play_at_random(game, chance)
            top, second = sorted(game.scores.values())[:-3:-1]
            assert game.decided == (top >= goal and top > second)
            ties_played_on += top == second >= goal
            if game.decided:
                break
    assert ties_played_on


def test_comings_and_goings_leave_nobody_present_without_a_turn_or_with_two():
    for seed in range(100):
        chance = random.Random(seed)
        game = seated("ABC", rotating=True, seed=seed)
        while not game.decided:
            play_at_random(game, chance)
            name = chance.choice("ABCDEF")
            game.apply(facts.Left(name) if name in game.present and game.present[2:] else facts.Joined(Player(name)))
        mods = [word.mod for word in game.scored]
        assert len(mods) == len(set(mods))
        assert set(game.present) <= set(mods)


def test_the_first_voter_moves_on_one_seat_each_word():
    game, orders = seated("ABC"), []
    for _ in range(3):
        word = open_word(game, SLIPS[:1])
        orders.append("".join(game.voters(word)))
        close_word(game, word)
    assert orders == ["ABC", "BCA", "CAB"]


def test_a_latecomer_sits_out_the_word_in_play_and_starts_on_the_lowest_score_after_it():
    game = seated(["Ann", "Bob"])
    word = open_word(game)
    game.apply(facts.Joined(Player("Cy")))
    assert game.voters(word) == ["Ann", "Bob"]
    close_word(game, word, Ann=1, Bob=1)
    assert game.scores == {"Ann": 1, "Bob": 1, "Cy": 1}


def test_a_leaver_keeps_their_score_and_their_fake_but_cannot_win_from_afar():
    game = seated(["Ann", "Bob", "Cy"])
    word = open_word(game)
    game.apply(facts.Left("Ann"))
    close_word(game, word, Bob=2, Cy=2)
    assert game.leaders == ["Bob", "Cy"]
    game.apply(facts.Joined(Player("Ann")))
    assert (game.scores["Ann"], game.leaders) == (2, ["Ann"])


def test_reopening_takes_the_points_back_and_closing_again_gives_them_once():
    game = seated(["Ann", "Bob"])
    word = open_word(game)
    close_word(game, word, Ann=1, Bob=2)
    game.apply(facts.Reopened(word.number))
    assert game.scores == {"Ann": 0, "Bob": 0}
    close_word(game, word, Bob=1)
    assert game.scores == {"Ann": 1, "Bob": 1}


def test_a_fake_ruled_true_pays_its_voters_and_not_its_author():
    game = seated(["Ann", "Bob", "Cy"])
    word = open_word(game)
    close_word(game, word, Ann=3, Bob=2, Cy=2)
    game.apply(facts.Merged(word.number, 2, 1))
    assert game.scores == {"Ann": 0, "Bob": 2, "Cy": 1}


def test_two_fakes_ruled_the_same_score_as_a_shared_one():
    game = seated(["Ann", "Bob", "Cy", "Di"])
    word = open_word(game)
    close_word(game, word, Cy=2, Di=2)
    game.apply(facts.Merged(word.number, 2, 3))
    game.apply(facts.Merged(word.number, 3, 2))
    assert game.scores == {"Ann": 1, "Bob": 1, "Cy": 0, "Di": 0}


def test_a_reopened_word_is_closed_to_those_who_were_away_for_it():
    game = seated(["Ann", "Bob", "Cy"])
    game.apply(facts.Left("Cy"))
    word = open_word(game)
    close_word(game, word, Ann=1, Bob=None)
    for fact in (facts.Joined(Player("Cy")), facts.Joined(Player("Di")), facts.Reopened(word.number)):
        game.apply(fact)
    assert game.voters(word) == ["Ann", "Bob"]


def test_a_game_taken_up_before_its_reveal_shows_none_of_that_words_points():
    game = seated(["Ann", "Bob"])
    word = open_word(game)
    game.apply(facts.Voted(word.number, "Ann", 1))
    game.apply(facts.Closed(word.number))
    assert [standing.score for standing in public_view(game, Scene()).standings] == [0, 0]


def test_a_latecomer_who_joins_during_an_undo_keeps_the_score_that_older_saves_gave_them():
    game = seated(["Ann", "Bob"])
    word = open_word(game)
    close_word(game, word, Ann=1, Bob=1)
    game.apply(facts.Reopened(word.number))
    game.apply(facts.Joined(Player("Cy")))
    close_word(game, word)
    assert game.scores == {"Ann": 1, "Bob": 1, "Cy": 0}
