import os
import pty
import select
import subprocess
import sys
import time

import pytest

from rigs.places import COMMAND
from voicegame.folders import settings_file

ONE_WORD = "snood: a net for hair\n"


@pytest.fixture
def deck(tmp_path):
    (tmp_path / "deck.txt").write_text(ONE_WORD)
    return tmp_path / "deck.txt"


def test_a_game_from_a_pipe_loads_no_audio_library_and_echoes_no_fake(deck):
    watch = "import sys; from voicegame.cli.main import main; main(); print('LOADED', *sys.modules)"
    typed = "\na wooden spoon\na \x1b[31msleepy\x07 goat\n" + "\n" * 4 + "1\n1\n" + "\n" * 3
    arguments = ["play", "--text", "--players", "Ann,Zoë", "--deck", deck, "--seed", "1"]
    out = subprocess.run([sys.executable, "-c", watch, *arguments], input=typed, capture_output=True, text=True).stdout
    game, _, loaded = out.partition("LOADED")
    assert "spoon" not in game.partition("meanings for")[0]
    assert "A sleepy goat." in game and "\x1b" not in game
    assert "Good night" in game
    assert not {"vosk", "pocketsphinx", "sounddevice", "pyttsx3", "piper", "soundfile", "aiohttp"} & set(loaded.split())


def test_the_end_of_input_keeps_the_game_for_resume(voicegame, deck):
    first = voicegame("play", "--text", "--players", "Ann,Bob", "--deck", deck, typed="\na wooden spoon\n")
    assert first.returncode == 0 and "--resume" in first.stderr
    second = voicegame("play", "--text", "--resume", typed="a sleepy goat\n")
    assert "Ann, take the keyboard" not in second.stdout
    assert "A wooden spoon." in second.stdout and "A net for hair." in second.stdout


def test_a_resumed_game_goes_on_with_its_own_deck(voicegame, deck):
    deck.write_text(ONE_WORD + "zarf: a holder for a cup\n")
    voicegame("play", "--text", "--players", "Ann", "--deck", deck)
    resumed = voicegame("play", "--text", "--resume", typed="we know that one\n").stdout
    assert "S-N-O-O-D" in resumed and "Z-A-R-F" in resumed


def test_no_word_comes_up_again_until_the_deck_is_used_up(voicegame, deck):
    deck.write_text(ONE_WORD + "zarf: a holder for a cup\noast: an oven for hops\n")
    arguments = ("play", "--text", "--players", "Ann", "--deck", deck, "--seed", 1, "--no-resume")
    words = [voicegame(*arguments).stdout.partition("first word is: ")[2].partition(".")[0] for _ in range(4)]
    assert sorted(words[:3]) == ["oast", "snood", "zarf"] and words[3] in words[:2]


def test_a_fake_is_typed_on_a_screen_that_is_wiped_and_never_reaches_stdout(deck):
    ours, theirs = pty.openpty()
    command = [COMMAND, "play", "--text", "--players", "Ann,Bob", "--deck", deck]
    with subprocess.Popen(command, stdin=theirs, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as game:
        screen = b""

        def type_after(shown, text):
            nonlocal screen
            deadline = time.monotonic() + 60
            while shown not in screen:
                assert time.monotonic() < deadline, screen
                screen += os.read(ours, 4096) if select.select([ours], [], [], 0.1)[0] else b""
            os.write(ours, text)

        type_after(b"", b"\n")
        type_after(b"What does it mean?", b"a spoon w/ holes\n")
        type_after(b"a spoon with holes", b"y\n")
        type_after(b"\x1b[?1049l", b"")
        game.terminate()
        printed = game.stdout.read()
    os.close(ours), os.close(theirs)
    assert (
        screen.index(b"\x1b[?1049h") < screen.index(b"spoon") <= screen.rindex(b"spoon") < screen.index(b"\x1b[?1049l")
    )
    assert b"spoon" not in printed and b"Ann, take the keyboard" in printed


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--players", "Ann,ann"], "already"),
        (["--players", ",".join(f"P{seat}" for seat in range(13))], "12"),
        (["--players", "Ann,🎉"], "letter"),
        (["--players", "A" * 500], "24"),
        (["--players", ""], "at least one"),
        (["--players", "Ann", "--mod", "rotate"], "two players"),
        (["--goal", "0"], "--goal"),
        (["--goal", "5", "--circuits", "2"], "not both"),
        (["--rules", "chess"], "chess"),
        (["--deck", "nowhere.csv"], "nowhere.csv"),
        (["--settings", "nowhere.toml"], "nowhere.toml"),
    ],
)
def test_bad_input_gets_one_clear_line(voicegame, arguments, cause):
    result = voicegame("play", "--text", *arguments)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert cause in result.stderr


def test_a_missing_model_gets_one_clear_line(voicegame, tmp_path):
    result = voicegame("play", "--model", tmp_path / "nowhere")
    assert (result.returncode, result.stderr.count("\n")) == (2, 1) and "nowhere" in result.stderr


def write_settings(text, encoding="utf-8"):
    settings_file().parent.mkdir(parents=True)
    settings_file().write_text(text, encoding)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_settings_lie_under_the_flags(voicegame, encoding):
    write_settings('players = ["Ann", "Zoë"]\r\nrules = “deck-around”\r\ngoal = 7\r\nlead-in = 0.5\r\n', encoding)
    assert "First to 7 wins" in voicegame("play", "--text").stdout
    flagged = voicegame("play", "--text", "--no-resume", "--circuits", "2", typed="\n").stdout
    assert "Deck Around, for 4 words" in flagged and "Ann, take" in flagged


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("rule = 'fictionary'", "no setting 'rule'; did you mean 'rules'"),
        ("rules = 'chess'", "'rules' must be one of"),
        ("goal = -1", "'goal' must be a whole number"),
        ("phones = 'yes'", "'phones' must be true or false"),
        ("rate = 'quick'", "'rate' must be a number"),
        ("\n\nrules = fictionary", "line 3"),
    ],
)
def test_a_wrong_setting_is_named(voicegame, setting, cause):
    write_settings(setting)
    result = voicegame("play", "--text")
    assert result.returncode == 2 and cause in result.stderr


def test_typed_introductions_seat_people_and_nothing_else_does(voicegame, deck):
    typed = "I'm Tom\nAnn, Bob and Cy\ndeck around\nplay to ten\nthat's all of us\nyes\n"
    assert "Deck Around. First to 10 wins." in voicegame("play", "--text", "--deck", deck, typed=typed).stdout
    again = voicegame("play", "--text", "--deck", deck, "--no-resume", typed="yes\n").stdout
    assert "Same four as last time? Tom, Ann, Bob and Cy?" in again and "First to 10 wins" in again


def test_terms_are_taken_at_the_first_prompt_of_a_piped_game_which_has_no_new_one(voicegame, deck):
    arguments = ("play", "--text", "--players", "Ann,Bob", "--deck", deck, "--no-resume")
    before, _, after = voicegame(*arguments, typed="play to ten\n").stdout.partition("first word is")
    assert "[" not in before and "First to 10 wins" in after
