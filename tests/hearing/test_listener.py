"""Decoding on a real worker thread."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from rigs.parlour import sphinx_ear
from rigs.utterances import sound
from voicegame.audio.sound_files import blocks_of
from voicegame.cli import ears
from voicegame.errors import Refusal
from voicegame.game.player import Player
from voicegame.hearing.whisper import Whisper
from voicegame.language.heard import Expect, Named, Number, described
from voicegame.models.shelf import find


def played_to(ear):
    ear.seat([Player("Alice"), Player("Bruno")])
    heard = []
    for expect, said in ((Expect.NAME, ["Alice", 0.7, "Bruno"]), (Expect.NUMBER, ["number seven"])):
        ear.expect(expect)
        heard += [each for block in blocks_of(sound(1, *said, 1)) for each in ear.feed(block)]
    return heard


def test_capture_never_waits_for_the_decoder_and_late_decoding_changes_nothing():
    prompt, let_go = played_to(sphinx_ear(whisper=False)), threading.Event()
    with ThreadPoolExecutor(1) as worker:
        worker.submit(let_go.wait, 60)
        ear = sphinx_ear(whisper=False, worker=worker)
        assert played_to(ear) == [] and ear.listener.decoded == 0 < ear.now
        let_go.set()
        worker.submit(int).result()
        late = ear.finish()
    assert late == prompt == [Named("Alice"), Named("Bruno"), Number(7)]
    assert [(each.start, each.decided) for each in late] == [(each.start, each.decided) for each in prompt]


@pytest.fixture
def loads(monkeypatch):
    """Lists the threads that load Whisper."""
    if not find("whisper"):
        pytest.skip("needs Whisper: voicegame models fetch whisper")
    monkeypatch.setattr(ears, "_load", ears.cache(ears._load.__wrapped__))
    return []


def test_one_whisper_loads_in_the_background_for_every_ear_and_use(loads, monkeypatch):
    load = Whisper.__init__
    monkeypatch.setattr(Whisper, "__init__", lambda *given: loads.append(threading.current_thread()) or load(*given))
    room, booth = sphinx_ear(small=False), sphinx_ear(small=False)
    booth.expect(Expect.DICTATION)
    dictated = [each for block in blocks_of(sound(1, "a small boat for the river", 2.5)) for each in booth.feed(block)]
    assert len(played_to(room)) == 3 and described(*dictated)[1].endswith("river.")  # only Whisper punctuates
    assert len(loads) == 1 and loads[0] is not threading.current_thread()


def test_a_whisper_that_does_not_load_is_mentioned_once_and_done_without(loads, monkeypatch):
    def damaged(*_):
        raise Refusal("it does not load")

    monkeypatch.setattr(Whisper, "__init__", damaged)
    ear, notices = ears.open_ear("pocketsphinx", notify=lambda text: notices.append(text), small=False), []
    ear.expect(Expect.DICTATION)
    assert len([each for block in blocks_of(sound(1, "boats", 2.5, "hats", 2.5)) for each in ear.feed(block)]) == 2
    assert notices == ["Listening without Whisper: it does not load"]
