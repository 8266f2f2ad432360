import dataclasses
import shutil
import typing
from enum import Enum
from pathlib import Path

import pytest

from tests.store.every_fact import EVERY_FACT, NIAMH, SINCE_VERSION_3
from voicegame.game.facts import Agreed, Fact
from voicegame.store import codec, framing
from voicegame.store.journal import read_journal
from voicegame.store.memory import Summary
from voicegame.store.past_games import read_history
from voicegame.store.saves import Saves

FIXTURES = Path(__file__).with_name("fixtures")


def shapes(kind):
    if dataclasses.is_dataclass(kind):
        hints = typing.get_type_hints(kind)
        yield from (f"{kind.__name__}.{name}: {spelt(hint)}" for name, hint in hints.items())
        yield kind.__name__
        for hint in hints.values():
            yield from shapes(hint)
    elif isinstance(kind, type) and issubclass(kind, Enum):
        yield from (f"{kind.__name__} = {member.value}" for member in kind)
    for inner in typing.get_args(kind):
        yield from shapes(inner)


def spelt(hint):
    if inner := typing.get_args(hint):
        form = "tuple[{}]" if typing.get_origin(hint) is tuple else "either[{}]"
        return form.format(", ".join(map(spelt, inner)))
    return getattr(hint, "__name__", "...")


def test_what_is_saved_does_not_change_without_a_new_version():
    saved = (FIXTURES / f"version-{framing.VERSION}" / "fields.txt").read_text().splitlines()
    assert sorted({*shapes(Fact), *shapes(Summary)}) == saved, "see 'Changing the format' in docs/saved-games.md"


def test_the_fixture_has_every_kind_of_fact():
    assert {type(fact) for fact in EVERY_FACT + SINCE_VERSION_3} == set(typing.get_args(Fact))


@pytest.mark.parametrize("version", range(1, framing.VERSION + 1))
def test_a_game_saved_by_any_version_still_reads(version, data):
    shutil.copytree(FIXTURES / f"version-{version}", data)
    assert read_journal(data / "games" / "000001.journal").facts == EVERY_FACT
    with Saves(data, pytest.fail) as saves:
        assert saves.unfinished() == EVERY_FACT[:3]
        assert saves.played() == {"quab": 1, "yex": 2, "zarf": 3}
        assert saves.regulars()["Niamh"] == NIAMH
    assert read_history(data, pytest.fail).games[0].scores == {"Bob": 3, "Zoë": 1, "Ann": 0, "Niamh": 0}


@pytest.mark.parametrize("version", range(3, framing.VERSION + 1))
def test_a_game_with_extras_still_reads(version):
    saved = read_journal(FIXTURES / f"version-{version}" / "extras.journal")
    assert (saved.facts, saved.game.scores) == (SINCE_VERSION_3, {"Ann": 0, "Bob": 2, "Zoë": 2})


def test_a_game_left_unfinished_by_version_1_takes_new_facts_and_keeps_the_old(data):
    shutil.copytree(FIXTURES / "version-1", data)
    shorter = Agreed(dataclasses.replace(EVERY_FACT[0].terms, goal=None, words=4))
    with Saves(data, pytest.fail) as saves:
        saves.record(shorter)
        assert saves.last_game() == EVERY_FACT
    assert read_journal(data / "games" / "000002.journal").facts == [*EVERY_FACT[:3], shorter]


@pytest.mark.parametrize(
    "value",
    [
        None,
        {"fact": "Sneezed"},
        {"fact": "Left"},
        {"fact": "Left", "name": 3},
        {"fact": "Left", "name": "Ann", "why": "bed"},
        {"fact": "Voted", "word": 1, "name": "Ann", "position": True},
        {"fact": "Agreed", "terms": {"voting": "shouting"}},
        {"fact": "Shuffled", "word": 1, "slips": [{"text": "a hat", "authors": "Ann"}], "removed": False},
    ],
)
def test_a_value_of_the_wrong_shape_is_not_a_fact(value):
    with pytest.raises(ValueError):
        codec.decode(value)
