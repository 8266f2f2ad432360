import csv
import json

import pytest

from tests.store.every_fact import EVERY_FACT, SINCE_VERSION_3, until
from tests.store.test_saves import save
from voicegame.game import facts
from voicegame.game.card import Card
from voicegame.game.player import Player
from voicegame.game.scoring import Slip
from voicegame.store.saves import Saves


def one_word(author, fake):
    """The author's fake fools both of the others."""
    return [
        *(facts.Joined(Player(name)) for name in (author, "bob", "Cy")),
        facts.Drawn(1, Card("quab", "a young bird"), "Cy", 1),
        facts.Shuffled(1, (Slip(fake, (author,)), Slip("a young bird", real=True)), removed=False),
        *(facts.Voted(1, name, 1) for name in (author, "bob", "Cy")),
        facts.Closed(1),
        facts.Revealed(1),
        facts.Ended(),
    ]


def test_it_tells_of_games_standings_and_bluffs(voicegame, data):
    save(data, one_word("Ann", "a wet sneeze"), EVERY_FACT)
    history = json.loads(voicegame("history", "--json").stdout)
    assert [(game["words"], game["winners"]) for game in history["games"]] == [(1, ["Ann"]), (1, ["Bob"])]
    assert history["standings"][:2] == [
        {"name": "Bob", "games": 2, "wins": 1, "points": 3},
        {"name": "Ann", "games": 2, "wins": 1, "points": 2},
    ]
    assert [(bluff["fake"], bluff["authors"], bluff["fooled"]) for bluff in history["bluffs"]] == [
        ("a wet sneeze", ["Ann"], 2),
        ("a Turkish hat", ["Zoë", "Bob"], 1),
    ]
    text = voicegame("history").stdout
    assert "Deck Around, 1 word, won by Bob" in text and "quab: a wet sneeze\n    Ann fooled 2 in game 1" in text


@pytest.mark.parametrize("form", ["text", "json", "csv"])
def test_while_a_game_runs_nothing_shows_before_its_reveal(voicegame, data, form):
    with Saves(data, pytest.fail) as saves:
        for fact in until(facts.Drawn):
            saves.record(fact)
        before = voicegame("history", "--format", form)
        for fact in until(facts.Revealed)[len(until(facts.Drawn)) :]:
            saves.record(fact)
        assert "Niamh" in before.stdout and voicegame("history", "--format", form).stdout == before.stdout


def test_no_name_or_fake_becomes_a_formula(voicegame, data):
    fakes = ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "a;=1+1", 'a "hat", or\ncap']
    save(data, *(one_word("=Ann", fake) for fake in fakes))
    rows = list(csv.DictReader(voicegame("history", "--csv").stdout.splitlines()))
    assert {row["fake"] for row in rows if row["record"] == "bluff"} == {
        *("'=1+1", "'+1", "'-1", "'@SUM(A1)", "'=1", "a;'=1+1", 'a "hat", or cap')
    }
    assert {row["name"] for row in rows} == {"'=Ann", "bob", "Cy"}


def test_no_name_or_fake_commands_the_terminal(voicegame, data):
    save(data, one_word("A\x1b[2Jnn", "a\x1b]0;title\x07 \u202ehat\x9b\r"))
    text = voicegame("history").stdout
    assert "quab: a hat\n    Ann fooled" in text and text.replace("\n", "").isprintable()


def test_a_damaged_game_is_named_and_left_as_it_is(voicegame, data):
    save(data, EVERY_FACT, EVERY_FACT)
    (data / "games" / "000001.journal").write_text("nonsense")
    result = voicegame("history", "--json")
    assert [game["game"] for game in json.loads(result.stdout)["games"]] == [2]
    assert "game 1 is damaged" in result.stderr and (data / "games" / "000001.journal").read_text() == "nonsense"


def test_with_no_games_it_says_so_and_stores_nothing(voicegame, data):
    assert voicegame("history").stdout == "No games yet.\n" and not data.exists()


def test_a_game_is_retold_word_by_word(voicegame, data):
    save(data, EVERY_FACT, SINCE_VERSION_3, until(facts.Revealed))
    assert voicegame("history", "last").stdout.splitlines()[2:] == [
        "",
        "Word 1: zarf, Ann was the mod, double points",
        "   1. a Turkish hat",
        "      by Zoë; the favourite",
        "   2. a holder for a hot cup",
        "      THE TRUTH; picked by Bob",
        "   3. a cap from Turkey",
        "      by Bob",
        "   4. a small fish",
        "      a house bluff; picked by Zoë",
        "  Points: Bob +2, Zoë +2",
    ]
    recap = json.loads(voicegame("history", "1", "--json").stdout)
    (word,) = recap["words"]
    assert word["points"] == {"Bob": 3, "Zoë": 1, "Niamh": 0}
    assert [each["counted_as"] for each in word["definitions"]] == [None, None, 1, None]


@pytest.mark.parametrize("form", ["text", "json", "csv"])
def test_a_recap_shows_nothing_of_a_word_before_its_reveal(voicegame, data, form):
    save(data, until(facts.Revealed))
    result = voicegame("history", "1", "--format", form)
    assert result.returncode == 0 and "zarf" not in result.stdout and "holder" not in result.stdout


def test_a_recap_keeps_players_text_as_text(voicegame, data):
    save(data, one_word("@Ann", "=1+1 \x1b[2Jsneeze"))
    row = next(csv.DictReader(voicegame("history", "1", "--csv").stdout.splitlines()))
    assert (row["text"], row["authors"], row["real"]) == ("'=1+1 sneeze", "'@Ann", "no")
    assert "\x1b" not in voicegame("history", "1").stdout


@pytest.mark.parametrize(("game", "cause"), [("7", "no game 7"), ("last", "no word has"), ("x", "whole number")])
def test_a_recap_of_no_game_is_refused(voicegame, game, cause):
    result = voicegame("history", game)
    assert (result.returncode, result.stdout) == (2, "") and cause in result.stderr
