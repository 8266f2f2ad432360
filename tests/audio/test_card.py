"""The sound card, on real PortAudio and a virtual card."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest

from rigs.live_game import session
from rigs.phone_stage import eventually
from rigs.virtual_card import VirtualCard
from voicegame.audio import sound_card as card_module
from voicegame.audio.samples import BLOCK, RATE, VOICE_RATE, DeviceLost
from voicegame.audio.sound_card import SoundCard, has_sound_card
from voicegame.cli.doctor import checkup
from voicegame.errors import Refusal

NOISE = np.random.default_rng(0).uniform(-0.3, 0.3, VOICE_RATE // 4).astype(np.float32)


@pytest.fixture
def virtual(monkeypatch):
    with VirtualCard() as virtual:
        for name, value in virtual.env.items():
            monkeypatch.setenv(name, value)
        yield virtual


def capture(card, seconds):
    return [card.capture() for _ in range(round(seconds * RATE / BLOCK))]


def until_finished(card, ticket):
    blocks = [card.capture()]
    while blocks[-1].finished < ticket:
        blocks.append(card.capture())
        assert len(blocks) < 1000
    return blocks


def seconds_of_sound(samples):
    return float(np.sum(np.abs(samples[: len(samples) // 80 * 80]).reshape(-1, 80).max(axis=1) > 0.02)) * 80 / RATE


def test_the_echo_of_the_mods_voice_is_stamped_and_never_comes_before_what_was_played(virtual):
    virtual.echo()
    with SoundCard() as card:
        capture(card, 0.5)
        blocks = until_finished(card, [card.play(NOISE), card.play(NOISE[::-1])][-1]) + capture(card, 0.5)
    echo = np.flatnonzero([np.abs(block.samples).max() > 0.02 for block in blocks])
    speaking = np.flatnonzero([block.speaking for block in blocks])
    assert speaking[0] <= echo[0] and len(speaking) >= 0.5 * RATE / BLOCK
    assert 0 < checkup.echo(blocks).delay < 0.45  # what an echo canceller can follow


def test_clips_play_back_to_back_and_can_be_hushed(virtual):
    with SoundCard() as card, virtual.recording() as tape:
        until_finished(card, [card.play(NOISE) for _ in range(3)][-1])
        card.drain()
        time.sleep(0.1)
        whole = tape.samples
        ticket = card.play(np.tile(NOISE, 240))
        card.hush()
        until_finished(card, ticket)
    loud = np.flatnonzero(np.abs(whole) > 0.02)
    assert seconds_of_sound(whole) == pytest.approx(0.75, abs=0.02) or card.latest.underruns
    assert (loud[-1] - loud[0]) / RATE == pytest.approx(0.75, abs=0.01) or card.latest.underruns
    assert seconds_of_sound(tape.samples) < 5


def test_a_stalled_consumer_loses_nothing(virtual):
    with SoundCard() as card:
        virtual.speak(np.tile(NOISE, 8), VOICE_RATE)
        assert seconds_of_sound(checkup.heard(capture(card, 3.5))) == pytest.approx(2, abs=0.03)
        assert card.dropped == 0


def test_a_card_that_goes_and_returns_carries_on_and_says_nothing(virtual, capfd):
    with SoundCard() as card:
        card.play(np.tile(NOISE, 240))
        virtual.kill()
        with pytest.raises(DeviceLost):
            capture(card, 30)
        assert not card.reconnect() and not has_sound_card()
        assert card.play(NOISE) == 2
        virtual.start()
        assert card.reconnect() and has_sound_card()
        until_finished(card, 2)
        with virtual.recording() as tape:
            until_finished(card, card.play(NOISE))
    assert 0.2 < seconds_of_sound(tape.samples) < 0.35
    assert capfd.readouterr() == ("", "")


def test_a_frozen_server_is_a_lost_card_and_no_try_waits_for_it_to_thaw(virtual, monkeypatch):
    with SoundCard() as card:
        with virtual.frozen(), monkeypatch.context() as patch:
            patch.setattr(card_module, "_PATIENCE_AT_START", 2)
            with pytest.raises(DeviceLost):
                capture(card, 30)
            assert not card.reconnect() and not has_sound_card()
        assert card.reconnect() and card.capture()


def card_processes():
    children = Path(f"/proc/self/task/{os.getpid()}/children").read_text().split()
    return [int(pid) for pid in children if b"audio.streams" in Path("/proc", pid, "cmdline").read_bytes()]


@pytest.mark.parametrize("fault", [signal.SIGABRT, signal.SIGSTOP], ids=["aborts", "hangs"])
def test_whatever_portaudio_does_to_its_process_the_card_is_replaced(virtual, monkeypatch, fault):
    monkeypatch.setattr(card_module, "_PATIENCE", 2)
    with SoundCard() as card:
        [process] = card_processes()
        os.kill(process, fault)
        card.play(np.tile(NOISE, 240))  # more than the line to it holds
        with pytest.raises(DeviceLost):
            capture(card, 30)
        assert card.reconnect() and process not in card_processes()
        until_finished(card, card.play(NOISE))
    assert not card_processes()


def test_a_killed_game_leaves_no_process_holding_the_devices_and_never_loaded_portaudio(virtual):
    script = """if True:
        import os, sys
        from voicegame.audio.sound_card import SoundCard
        card = SoundCard()
        print("sounddevice" in sys.modules, open(f"/proc/self/task/{os.getpid()}/children").read(), flush=True)
        os.kill(os.getpid(), 9)
    """
    loaded, child = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout.split()
    assert loaded == "False"
    assert eventually(lambda: not session(int(child)))


def test_an_unplugged_microphone_is_noticed_and_the_speaker_can_say_so(virtual):
    with SoundCard() as card, virtual.recording() as tape:
        virtual.unplug_microphone()  # PulseAudio moves its stream to the speaker's monitor
        with pytest.raises(DeviceLost, match="the microphone has gone"):
            capture(card, 10)
        assert not card.reconnect()
        card.play(NOISE)
        virtual.plug_microphone()
        assert card.reconnect()
        until_finished(card, 1)
    assert seconds_of_sound(tape.samples) > 0.2


def test_a_headset_is_a_card_of_its_own_and_survives_the_others_reconnection(virtual):
    with SoundCard() as room, SoundCard("HEAD", "head") as booth, virtual.recording("ear") as ear:
        with virtual.recording() as speaker:
            assert room.reconnect()
            until_finished(booth, booth.play(NOISE))
            virtual.speak(NOISE, VOICE_RATE, into="boom")
        assert seconds_of_sound(checkup.heard(capture(booth, 1.5))) > 0.2
        assert not checkup.heard(capture(room, 1.5)).any()
    assert seconds_of_sound(ear.samples) > 0.2 and not speaker.samples.any()


def test_a_muted_microphone_is_told_from_a_quiet_room(virtual, monkeypatch):
    monkeypatch.setattr(card_module, "MUTED_AFTER", 0.3)
    with SoundCard() as card:
        assert not card.muted
        capture(card, 0.4)
        assert card.muted
        virtual.hiss(10, level=0.0003)
        assert any(card.capture() and not card.muted for _ in range(200))


def test_an_unknown_name_is_refused_with_the_names_that_there_are(virtual):
    with pytest.raises(Refusal, match=r'^no microphone is called "jabra"; there is "default", "headset"$'):
        SoundCard("jabra")


def test_without_portaudio_there_is_no_sound_card(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text("import ctypes.util\nctypes.util.find_library = lambda name: None\n")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    assert not has_sound_card()
    with pytest.raises(Refusal, match=r"^PortAudio is not installed[^;]*$"):
        SoundCard()
