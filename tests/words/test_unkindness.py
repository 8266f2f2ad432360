import pytest

from voicegame.words.tidying.unkind import is_unkind

TABLE = ("Ben", "Will", "Mark", "Rose", "Gran", "Mary Jane")


@pytest.mark.parametrize(
    "text",
    [
        *("a stupid idiot like Ben", "BEN IS A PIG", "bens ugly face", "as thick as mark", "smelly Ben", "Rose smells"),
        *("someone with no friends, like Will", "nobody likes ben", "a moron (Mark)", "a fat old woman like my gran"),
        *("what Ben is, a total loser", "uglier than Mary", "Gran looks like a toad", "an idiot like you"),
    ],
)
def test_an_insult_aimed_at_a_player_is_unkind(text):
    assert is_unkind(text, TABLE)


@pytest.mark.parametrize(
    "text",
    [
        *("", "a stupid person", "a hat like Ben's", "a thick coat like Ben's", "a clever person like Ben"),
        *("a fool who will not listen", "an ugly mark on a wall", "to mark a fool", "a foul smell like rose manure"),
        *("a smelly cheese that Ben likes", "Ben is not stupid", "Gran's fat cat", "Ben's pig", "an idiot like Zeus"),
    ],
)
def test_an_insult_or_a_name_alone_is_not(text):
    assert not is_unkind(text, TABLE)


def test_odd_names_do_no_harm():
    assert not is_unkind("a stupid hat", ["", "A", "(.*)", "小明"])
