from collections import defaultdict

import pytest

from voicegame.game.player import Player
from voicegame.language.heard import Command, Expect, Named, Order, command_in
from voicegame.language.phrases import look_up, vocabulary

TABLE = (Player("Ann"), Player("Dan"), Player("Mary"), Player("Mary Jo"))


def test_every_command_is_reachable_in_several_ways():
    ways = defaultdict(set)
    for expect in Expect:
        for phrase, meaning in vocabulary(expect, TABLE[:1]).items():
            ways[command_in(meaning)].add(phrase)
    assert [command for command in Command if len(ways[command]) < 2] == [Command.HAIL, Command.UNKNOWN]


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("um, Dan", [Named("Dan")]),
        ("Ann... Dan", [Named("Ann"), Named("Dan")]),
        ("Mary Jo and Mary", [Named("Mary Jo"), Named("Mary")]),
        ("Dan wrote that!", []),
        ("Read number 3, please", [Order(Command.READ, (3,))]),
    ],
)
def test_only_a_whole_phrase_or_a_run_of_names_is_in_the_closed_vocabulary(text, meant):
    assert list(look_up(text, Expect.NAME, TABLE)) == meant
