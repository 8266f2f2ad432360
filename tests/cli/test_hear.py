import json

import numpy as np
import pytest
import soundfile
import soxr

from rigs.hearing_scenes import Scene, flite
from rigs.over_the_mod import under
from rigs.utterances import sound
from voicegame.audio.samples import RATE
from voicegame.audio.sound_files import read_blocks
from voicegame.cli.main import main
from voicegame.models.shelf import find
from voicegame.simulation.talkers import synthetic

pytestmark = pytest.mark.skipif(not find("silero"), reason="needs the voice detector: voicegame models fetch silero")


def recording(path, *said, rate=RATE, channels=1, **options):
    samples = soxr.resample(np.concatenate([np.pad(flite(text), (RATE, 0)) for text in said]), RATE, rate) / 2
    soundfile.write(path, np.tile(samples[:, None], channels), rate, **options)
    return str(path)


def test_stdout_is_one_json_line_for_each_thing_understood(voicegame, tmp_path):
    file = recording(tmp_path / "table.flac", "Alice", "read number two", "Robert wrote that", rate=44_100, channels=2)
    result = voicegame("hear", file, "--players", "Alice,Robert", "--engine", "pocketsphinx")
    name, command = map(json.loads, result.stdout.splitlines())
    assert list(name) == ["start", "end", "decided", "kind", "value"]
    assert (name["kind"], name["value"]) == ("name", "Alice")
    assert 1 < name["start"] < name["end"] < name["decided"] < command["start"]
    assert (command["kind"], command["value"], command["about"]) == ("command", "read", [2])


def names_in(printed):
    return [json.loads(line)["value"] for line in printed.out.splitlines()]


def test_names_are_heard_over_what_was_played_and_the_mods_own_are_not(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    reading = flite("A small boat that is used for carrying hay. Robert. A hook for a surgeon.", "slt")
    scene = under(Scene(None, (), sound(6, "Alice", 4), ()), reading, np.ones(1, np.float32), delay=0.0, ppm=-60)
    soundfile.write("room.wav", scene.samples, RATE)
    soundfile.write("played.flac", soxr.resample(scene.played, RATE, 22_050) / 2, 22_050)
    command = ["hear", "room.wav", "--played", "played.flac", "--players", "Alice,Robert", "--engine", "pocketsphinx"]
    assert main(command) == 0
    assert names_in(printed := capsys.readouterr()) == ["Alice"] and "players may answer" in printed.err
    assert main([*command, "--no-barge-in"]) == 0
    assert names_in(capsys.readouterr()) == []


def test_samples_tell_names_apart_that_are_called_together(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    voices, samples = {name: synthetic(seat) for seat, name in enumerate(["Kate", "Bob", "Zoë"])}, []
    for name, voice in voices.items():
        soundfile.write(f"{name}=1.wav", voice(name), RATE)
        samples += ["--sample", f"{name.lower()}={name}=1.wav"]
    soundfile.write("silent.wav", sound(1), RATE)
    table = sound(3)
    for name in ("Zoë", "Bob"):
        clip = voices[name](name)
        table[RATE:][: len(clip)] += clip
    soundfile.write("table.wav", table, RATE)
    assert main(["hear", "table.wav", "--players", "Kate,Bob,Zoë", *samples, "--sample", "Bob=silent.wav"]) == 0
    assert sorted(names_in(printed := capsys.readouterr())) == ["Bob", "Zoë"] and "silent.wav" in printed.err


@pytest.mark.skipif(not find("whisper"), reason="needs Whisper: voicegame models fetch whisper")
@pytest.mark.parametrize(
    ("expect", "said", "shown"),
    [
        ("newcomer", ["I'm Margaret", "that's all of us"], [("newcomer", "Margaret"), ("command", "that's everyone")]),
        ("number", ["put me down for two", "how are we doing on points"], [("number", 2), ("command", "scores")]),
        ("yesno", ["that would be great"], [("yesno", "yes")]),
    ],
)
def test_free_wording_is_shown_as_what_it_means(tmp_path, capsys, expect, said, shown):
    assert main(["hear", recording(tmp_path / "own.wav", *said), "--expect", expect, "--engine", "pocketsphinx"]) == 0
    assert [(line["kind"], line["value"]) for line in map(json.loads, capsys.readouterr().out.splitlines())] == shown


def test_a_number_is_an_integer_and_needs_no_players(tmp_path, capsys):
    assert main(["hear", recording(tmp_path / "a.wav", "seven"), "--expect", "number", "--engine", "pocketsphinx"]) == 0
    assert json.loads(capsys.readouterr().out)["value"] == 7


@pytest.mark.parametrize(
    ("rate", "channels", "subtype"), [(8000, 1, "ULAW"), (48_000, 6, "PCM_24"), (22_050, 2, "FLOAT")]
)
def test_any_recording_reads_like_a_plain_one(tmp_path, rate, channels, subtype):
    recording(tmp_path / "plain.wav", "Alice")
    recording(tmp_path / "odd.wav", "Alice", rate=rate, channels=channels, subtype=subtype)
    plain, odd = (
        np.concatenate([b.samples for b in read_blocks(tmp_path / name)]) for name in ("plain.wav", "odd.wav")
    )
    assert np.corrcoef(plain, odd)[0, 1] > 0.95


@pytest.mark.parametrize("samples", [np.zeros(0), np.zeros(RATE), np.full(RATE, np.nan), np.ones(RATE)])
def test_a_recording_without_speech_gives_nothing(tmp_path, capsys, samples):
    soundfile.write(tmp_path / "a.wav", samples, RATE, subtype="FLOAT")
    assert main(["hear", str(tmp_path / "a.wav"), "--players", "Ann"]) == 0
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("missing.wav --players Ann", "cannot read"),
        (". --players Ann", "cannot read"),
        ("text.wav --players Ann", "not a WAV or FLAC"),
        ("empty.wav --players Ann", "not a WAV or FLAC"),
        ("good.wav", "--players"),
        ("good.wav --players Ann,ann", "already"),
        ("good.wav --players 小明", "give its sound"),
        ("good.wav --players Ann --model nowhere", "nowhere"),
        ("good.wav --players Ann --echo-delay 250", "seconds"),
        ("good.wav --players Ann --played missing.wav", "cannot read"),
        ("good.wav --players Ann --played text.wav", "not a WAV or FLAC"),
        ("--players Ann --played good.wav", "goes with a recording"),
        ("good.wav --players Ann --sample good.wav", "Ann=ann.wav"),
        ("good.wav --players Ann --sample Bob=good.wav", "not among"),
        ("good.wav --players Ann --sample Ann=text.wav", "not a WAV or FLAC"),
        ("good.wav --players Ann --sample Ann=long.wav", "longer than"),
        ("good.wav --expect colour", "invalid choice"),
    ],
)
def test_bad_input_gets_one_line(tmp_path, monkeypatch, capsys, arguments, complaint):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "text.wav").write_text("not sound")
    (tmp_path / "empty.wav").touch()
    soundfile.write("long.wav", np.zeros(31 * RATE), RATE)
    recording(tmp_path / "good.wav", "Ann")
    assert main(["hear", *arguments.split()]) == 2
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("\n")) == ("", 1)
    assert complaint in printed.err
