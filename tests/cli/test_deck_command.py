import json

from voicegame.words.decks.loading import load_cards


def test_show_prints_a_line_of_json_for_each_card_and_can_read_it_back(voicegame, tmp_path):
    shown = voicegame("deck", "show").stdout
    assert [json.loads(line)["word"] for line in shown.splitlines()] == [card.word for card in load_cards(None)]
    (tmp_path / "copy").write_text(shown)
    assert load_cards(tmp_path / "copy") == load_cards(None)


def test_show_prints_nothing_of_a_deck_with_a_bad_line(voicegame, tmp_path):
    (tmp_path / "deck").write_text("zarf: a holder\nquab:\nyex:\n")
    result = voicegame("deck", "show", tmp_path / "deck")
    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr.endswith("line 2: 'quab' has no definition (and 1 more: see voicegame deck check)\n")


def test_check_lists_every_problem_and_fails_if_one_stops_play(voicegame, tmp_path):
    (tmp_path / "deck").write_text("word,definition\nzarf,a holder\nquab,\n,to \x1b[2Jsob\n")
    result = voicegame("deck", "check", tmp_path / "deck")
    assert result.returncode == 1
    assert "  line 3: 'quab' has no definition\n  line 4: there is no word for 'to sob'\n" in result.stdout


def test_check_advises_on_a_deck_that_would_play_badly(voicegame, tmp_path):
    (tmp_path / "deck").write_text(f"zarf: a holder\nzarf: a holder\nyex: to yex\nquab: see quob\nnan: {'long ' * 50}")
    result = voicegame("deck", "check", tmp_path / "deck")
    assert result.returncode == 0 and "5 cards for 4 words" in result.stdout
    for advice in ("2: 'zarf' repeats line 1", "3: 'yex' is in its own", "4: 'quab' is defined only", "5: 'nan' has a"):
        assert f"line {advice}" in result.stdout
