import pytest

from voicegame.frontends.spoken.clashes import clash
from voicegame.game.player import Player


@pytest.mark.parametrize(
    ("one", "other"),
    [("Ann", "Dan"), ("Sam", "Sam"), ("Jon", "John"), ("Ann", "Anna"), ("Ben", "Ken"), ("Amelia", "Emilia")],
)
def test_names_that_sound_alike_clash_both_ways(one, other):
    assert clash(Player(one), [Player("Bob"), Player(other)]) == other
    assert clash(Player(other), [Player(one)]) == one


@pytest.mark.parametrize(("name", "word"), [("Tu", "two"), ("Paws", "pause"), ("Noh", "no"), ("Fore", "four")])
def test_a_name_that_sounds_like_a_number_or_a_command_clashes(name, word):
    assert clash(Player(name), []) == word


@pytest.mark.parametrize(
    "table",
    [
        "Ann Bob Cy Di Ed",
        "Alexa Amelia Jarvis Marvin Sheila Dan Priya Tom",
        "Siobhan Niamh Xiaoming Zoë Grandma R2D2 Kate Joe Sue Ben Jess Tim Tom",
    ],
)
def test_an_ordinary_table_has_no_clash(table):
    players = [Player(name) for name in table.split()]
    assert [clash(player, players[:seat]) for seat, player in enumerate(players)] == [None] * len(players)


def test_it_is_the_sound_or_the_call_name_that_counts():
    assert clash(Player("Dan", call="Falcon"), [Player("Ann")]) is None
    assert clash(Player("Xy", sound="ann"), [Player("Ann")]) == "Ann"
