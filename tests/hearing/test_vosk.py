"""The real Vosk library, on a toy model whose words are tones."""

import importlib.util
import json

import numpy as np
import pytest

from voicegame.audio.echo import Echo
from voicegame.audio.sound_files import blocks_of
from voicegame.cli.listening import open_ear
from voicegame.errors import Refusal
from voicegame.frontends.spoken.ear import Ear
from voicegame.game.player import Player
from voicegame.hearing.judge import Judge
from voicegame.hearing.kaldi import Vosk
from voicegame.hearing.listener import Listener
from voicegame.hearing.phonetics.pronouncing import name_sounds
from voicegame.hearing.phonetics.sound_alikes import SoundAlikes
from voicegame.hearing.vocabulary import Name, Vocabulary
from voicegame.language.heard import Expect

SILENCE = np.zeros(512, np.float32)


@pytest.fixture(scope="module")
def tones(shared):
    if not (shared / "tone_model.py").is_file():
        pytest.skip("needs ../shared/tone_model.py")
    spec = importlib.util.spec_from_file_location("tone_model", shared / "tone_model.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@pytest.fixture(scope="module")
def folder(tones, tmp_path_factory):
    folder = tmp_path_factory.mktemp("tones")
    tones.build(str(folder))
    return folder


@pytest.fixture
def hear(tones, folder):
    engine = Vosk(folder)

    def decode(text, vocabulary):
        samples = np.frombuffer(tones.say(text, tail=0.3), "<i2").astype(np.float32) / 32768
        return engine.decode(samples, SILENCE, vocabulary)

    return decode


def table(*spellings):
    names = {spelling: Name(spelling, name_sounds(spelling)) for spelling in spellings}
    return Vocabulary({name: name for name in names}, frozenset(names), tuple(names), names=names)


def said(guesses):
    return [guess.phrase for guess in guesses if guess.odds > 1]


def test_a_name_and_a_run_of_names_are_heard(hear):
    vocabulary = table("Alice", "Bob")
    assert said(hear("bob", vocabulary)) == ["Bob"]
    assert said(hear("bob alice", vocabulary)) == ["Bob", "Alice"]


def test_a_name_with_an_accent_reaches_the_grammar(hear):
    assert said(hear("zoë", table("Zoë", "Bob"))) == ["Zoë"]


def test_a_name_outside_the_lexicon_is_heard_through_a_word_that_sounds_like_it(hear):
    assert said(hear("alice", table("Allyss", "Bob"))) == ["Allyss"]


def test_a_sound_alike_never_takes_another_players_own_name(hear):
    assert said(hear("alice", table("Ellis", "Alice"))) == ["Alice"]


def test_a_name_among_unknown_words_is_talk(hear):
    assert said(hear("bob [unk] [unk]", table("Alice", "Bob"))) == []


def test_words_of_the_grammar_in_another_order_are_no_phrase(hear):
    vocabulary = Vocabulary({"alice bob": 1})
    assert said(hear("alice bob", vocabulary)) == ["alice bob"]
    assert said(hear("bob alice", vocabulary)) == []


def test_each_utterance_is_timed_from_its_own_start_and_holds_nothing_of_the_last(hear):
    vocabulary = table("Alice", "Bob")
    guesses = [guess for text in ("alice", "bob", "alice", "bob") for guess in hear(text, vocabulary)]
    assert said(guesses) == ["Alice", "Bob", "Alice", "Bob"]
    assert [guess.end for guess in guesses] == pytest.approx([guesses[0].end] * 4, abs=0.1)
    assert 0 < guesses[0].end < 1


@pytest.mark.parametrize("vocabulary", [Vocabulary({}), Vocabulary({"no such words": 1}, forced=True)])
def test_a_vocabulary_of_which_the_model_knows_nothing_does_not_kill_the_process(hear, vocabulary):
    assert hear("bob", vocabulary) == []


def test_dictation_leaves_out_the_unknown_word_marker(tones, folder):
    samples = np.frombuffer(tones.say("alice [unk] bob"), "<i2").astype(np.float32) / 32768
    assert Vosk(folder).transcribe(samples) == "alice bob"


def test_a_damaged_model_is_refused(tones, tmp_path):
    tones.build(str(tmp_path))
    (tmp_path / "am" / "final.mdl").write_text(json.dumps("rubbish"))
    with pytest.raises(Refusal, match="damaged"):
        Vosk(tmp_path)


def test_a_model_that_would_ignore_the_grammar_is_refused(tones, tmp_path):
    tones.build(str(tmp_path))
    (tmp_path / "graph" / "Gr.fst").unlink()
    with pytest.raises(Refusal, match="takes no grammar"):
        Vosk(tmp_path)


def test_sound_alikes_may_be_one_word_or_several():
    lexicon = {"neve", "knave", "show", "chow", "ming", "pre", "ya", "table"}
    alikes = SoundAlikes(lexicon.__contains__)
    assert alikes.of("N IY V")[0] == "neve"
    assert alikes.of("P R IY Y AA")[0] == "pre ya"
    assert "show ming" in alikes.of("SH AW M IH NG")
    assert alikes.of("Z UW K") == []


class AnySound:
    """Silero takes no tone for a voice."""

    def voice(self, samples):
        return float(samples.std() > 0.02)

    def reset(self):
        pass


def test_votes_reach_the_mod_through_the_whole_ear_as_the_vocabulary_changes(tones, folder):
    engine = Vosk(folder)
    ear = Ear(Listener(Judge(engine), AnySound(), Echo()), engine)
    ear.seat([Player("Allyss"), Player("Bob"), Player("Zoë")])
    heard = []
    for expect, text in ((Expect.NAME, "zoë"), (Expect.NUMBER, "bob"), (Expect.NAME, "alice bob")):
        ear.expect(expect)
        samples = np.frombuffer(tones.say(text), "<i2").astype(np.float32) / 32768
        heard += [each.name for block in blocks_of(samples) for each in ear.feed(block)]
    assert heard == ["Zoë", "Allyss", "Bob"]


def test_a_model_that_is_found_is_used_without_a_word_about_pocketsphinx(folder, monkeypatch):
    monkeypatch.setattr("voicegame.models.shelf.find", lambda name, named=None: folder if name == "vosk" else None)
    lines = []
    open_ear(notify=lines.append)
    assert [line.split()[0] for line in lines] == ["Silero's"]
