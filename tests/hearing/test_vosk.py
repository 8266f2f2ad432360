"""The real Vosk library, on a toy model whose words are tones."""

import json
from types import SimpleNamespace

import numpy as np
import pytest

from rigs.utterances import segment_of, sound
from voicegame.audio.sound_files import blocks_of
from voicegame.cli.ears import open_ear
from voicegame.errors import Refusal
from voicegame.game.player import Player
from voicegame.hearing import kaldi
from voicegame.hearing.candidates import Candidate, Kind
from voicegame.hearing.kaldi import Vosk
from voicegame.hearing.phonetics.pronouncing import name_sounds
from voicegame.hearing.vocabulary import Name, Vocabulary
from voicegame.language.heard import Dictated, Expect, Named


@pytest.fixture
def say(tones):
    return lambda text: np.frombuffer(tones.say(text, tail=0.3), "<i2").astype(np.float32) / 32768


@pytest.fixture
def favoured(say, toy_vosk):
    """The phrases that Vosk speaks for."""
    vosk = Vosk(toy_vosk)

    def testimony(text, vocabulary, kind=Kind.NAME):
        candidates = [Candidate(kind, phrase, 0, 1) for phrase in vocabulary.phrases]
        vosk.testify(segment_of(say(text)), vocabulary, candidates)
        return [each.phrase for each in candidates if each.evidence["vosk"] > 0.5]

    return testimony


def table(*spellings):
    names = {spelling: Name(spelling, name_sounds(spelling)) for spelling in spellings}
    return Vocabulary({name: name for name in names}, frozenset(names), tuple(names), names=names)


@pytest.mark.parametrize(
    ("text", "alone", "in_a_run"),
    [
        ("bob", ["Bob"], ["Bob"]),
        ("zoë", ["Zoë"], ["Zoë"]),
        ("bob alice", [], ["Alice", "Bob"]),
        ("bob [unk] alice", [], ["Alice", "Bob"]),
        ("bob [unk] [unk]", [], ["Bob"]),
    ],
)
def test_a_name_counts_alone_only_if_it_was_alone_and_a_scrap_spoils_no_run(favoured, text, alone, in_a_run):
    vocabulary = table("Alice", "Bob", "Zoë", "Ruaridh")
    assert (favoured(text, vocabulary), favoured(text, vocabulary, Kind.MEMBER)) == (alone, in_a_run)


def test_alternatives_of_one_meaning_add_up(toy_vosk, monkeypatch):
    texts = {"alice": 200.0, "zoë": 200.0, "bob": 200.0 + np.log(0.5)}
    result = json.dumps({"alternatives": [{"text": f" {text}", "confidence": each} for text, each in texts.items()]})
    recogniser = SimpleNamespace(AcceptWaveform=len, SetMaxAlternatives=int, FinalResult=lambda: result)
    monkeypatch.setattr(kaldi.vosk, "KaldiRecognizer", lambda *_: recogniser)
    alone, _ = Vosk(toy_vosk).posteriors(sound(1), Vocabulary({"alice": "her", "zoë": "her", "bob": "him"}))
    assert alone == pytest.approx({"her": 0.8, "him": 0.2})


def test_words_of_the_grammar_in_another_order_are_no_phrase(favoured):
    vocabulary = Vocabulary({"alice bob": 1})
    assert [favoured(text, vocabulary) for text in ("alice bob", "bob alice")] == [["alice bob"], []]


def test_an_utterance_holds_nothing_of_the_last(favoured):
    vocabulary = table("Alice", "Bob")
    assert [favoured(text, vocabulary) for text in ("alice", "bob") * 2] == [["Alice"], ["Bob"]] * 2


@pytest.mark.parametrize("vocabulary", [Vocabulary({}), Vocabulary({"no such words": 1})])
def test_a_vocabulary_of_which_the_model_knows_nothing_does_not_kill_the_process(favoured, vocabulary):
    assert favoured("bob", vocabulary) == []


def test_dictation_leaves_out_the_unknown_word_marker(say, toy_vosk):
    assert Vosk(toy_vosk).transcribe(say("alice [unk] bob")) == "alice bob"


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


@pytest.mark.parametrize(("engine", "asked"), [(None, True), ("vosk", True), ("pocketsphinx", False)])
def test_a_model_that_is_found_is_heard_and_however_wrong_takes_nothing_away(toy_vosk, monkeypatch, engine, asked):
    monkeypatch.setenv("VOSK_MODEL_PATH", str(toy_vosk))
    calls, posteriors = [], Vosk.posteriors
    monkeypatch.setattr(Vosk, "posteriors", lambda *arguments: calls.append(1) or posteriors(*arguments))
    ear, heard = open_ear(engine, whisper=False), []
    ear.seat([Player("Alice"), Player("Bob"), Player("Priya")])
    for expect, said in ((Expect.NAME, "Priya"), (Expect.NAME, "Alice"), (Expect.DICTATION, "small boats")):
        ear.expect(expect)
        heard += [each for block in blocks_of(sound(1, said, 2.5)) for each in ear.feed(block)]
    assert heard == [Named("Priya"), Named("Alice"), Dictated("small boats")]
    assert bool(calls) == asked
