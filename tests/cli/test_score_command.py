import json
import os

import pytest

from voicegame.cli.score_sheet import sheet_points
from voicegame.errors import Refusal

SHEET = {
    "rules": "fictionary",
    "players": ["Ann", "Bob", "Cy"],
    "mod": None,
    "definitions": [{"real": True, "authors": ["Cy"]}, {"authors": ["Ann", "Bob"]}],
    "votes": {"Ann": 1, "Cy": 2},
}
POINTS = {"Ann": 2, "Bob": 1, "Cy": 0}
REAL = {"real": True}


def sheet(without=(), **changes):
    return json.dumps({key: value for key, value in (SHEET | changes).items() if key not in without})


def test_it_scores_a_file_or_a_pipe_and_loads_no_heavy_library(voicegame, tmp_path):
    (tmp_path / "word.json").write_text(sheet(), encoding="utf-16")
    assert voicegame("score", tmp_path / "word.json").stdout == '{"Ann": 2, "Bob": 1, "Cy": 0}\n'
    piped = voicegame("score", "-", typed=sheet(), env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    assert json.loads(piped.stdout) == POINTS
    assert "score_sheet" in piped.stderr and "numpy" not in piped.stderr and "speech" not in piped.stderr


def test_an_impossible_file_gets_one_line(voicegame):
    result = voicegame("score", "-", typed=sheet(votes={"Ze\nd": 1}))
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)


@pytest.mark.parametrize(("rules", "points"), [("fictionary", [1, 2, 1, 1, 0]), ("Deck Around", [1, 3, 2, 1, 0])])
def test_both_rule_sets_score_shared_and_matching_fakes(rules, points):
    text = sheet(
        rules=rules,
        players=["Ann", "Bob", "Cy", "Di", "Ed"],
        definitions=[*SHEET["definitions"], {"authors": ["Di"], "text": "a hat"}],
        votes={"Ann": 2, "Bob": 1, "Cy": 1, "Di": 2, "Ed": 3},
    )
    assert list(sheet_points(text, "f").values()) == points


@pytest.mark.parametrize(
    ("text", "points"),
    [
        (sheet(without=["mod"]), POINTS),
        (sheet(without=["votes"]), {"Ann": 0, "Bob": 0, "Cy": 0}),
        (sheet(votes={"Ann": 1, "Bob": None, "Cy": 2}), POINTS),
        (sheet(votes={" ann": 1, "CY": 2}), POINTS),
        (sheet(word="zarf", notes="close", date="today", comment="", round=2, id=1, title="", name="Sunday"), POINTS),
        (
            sheet(mod="Bob", definitions=[REAL, {}], votes={"Ann": 1, "Bob": None, "Cy": 2}),
            {"Ann": 1, "Bob": 0, "Cy": 0},
        ),
        ("// Sunday\n" + sheet()[:-1] + ",}", POINTS),
    ],
)
def test_what_may_be_left_out_or_added_changes_nothing_else(text, points):
    assert sheet_points(text, "f") == points


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        (sheet()[:-1], "not valid JSON: at line 1"),
        ("[]", "should be an object"),
        ("[" * 90_000, "nested too deeply"),
        ("9" * 9000, "too long"),
        (sheet() * 2, "one word"),
        (sheet(without=["rules"]), '"rules" is missing'),
        (sheet(rules="chess"), 'unknown rules "chess"'),
        (sheet(rules=["fictionary"]), "unknown rules"),
        (sheet(players="Ann,Bob"), "should be a list"),
        (sheet(players=[]), "0 players"),
        (sheet(players=list("ABCDEFGHIJKLM")), "13 players"),
        (sheet(players=["Ann", 2]), "names in quotes"),
        (sheet(players=["Ann", " "]), "names in quotes"),
        (sheet(players=["Ann", "Bob", "Cy", "ann"]), '"ann" is in "players" twice'),
        (sheet(mod="Zed"), 'the mod, "Zed", is not one of the players'),
        (sheet(mod=False), "the mod should be a name"),
        (sheet(mod="Bob"), "mod, and cannot be an author of definition 2"),
        (sheet(mod="Ann", definitions=[REAL, {}]), "mod, and has no vote"),
        (sheet(definitions=[]), "exactly one"),
        (sheet(definitions=[{}, {}]), "none do"),
        (sheet(definitions=[REAL, REAL]), "2 do"),
        (sheet(definitions=[REAL, "a hat"]), "definition 2 should be an object"),
        (sheet(definitions=[REAL, {"real": "false"}]), "true or false"),
        (sheet(definitions=[REAL, {"text": 3}]), "in quotes"),
        (sheet(definitions=[REAL, {"authors": "Ann"}]), "should be a list"),
        (sheet(definitions=[REAL, {"authors": ["Zed"]}]), '"Zed", is not one of the players'),
        (sheet(definitions=[REAL, {"authors": ["Ann", "Ann"]}]), "author twice"),
        (sheet(definitions=[REAL, {"authors": ["Ann"]}, {"authors": ["Ann"]}]), "author twice"),
        (sheet(definitions=[REAL, {"author": "Ann"}]), 'did you mean "authors"'),
        (sheet(definitions=[REAL, {"votes": ["Ann"]}]), "belongs outside"),
        (sheet(without=["votes"], vote={"Ann": 1}), 'did you mean "votes"'),
        (sheet(moderator="Ann"), 'did you mean "mod"'),
        (sheet()[:-1] + ', "votes": {}}', '"votes" twice'),
        (sheet()[:-2] + ', "Ann": 2}}', '"Ann" votes twice'),
        (sheet(votes=[1, 2]), "should be an object"),
        (sheet(votes={"Zed": 1}), 'a voter, "Zed", is not'),
        *((sheet(votes={"Ann": vote}), "whole number from 1 to 2") for vote in (0, 3, -1, 1.5, "1", True, [1])),
    ],
    ids=lambda value: value[-40:],
)
def test_an_impossible_sheet_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        sheet_points(text, "f")
