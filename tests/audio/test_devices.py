"""Hardware that a virtual card cannot be: fussy about formats, late at boot, renumbered."""

from types import SimpleNamespace

import numpy as np
import pytest

from voicegame.audio import devices
from voicegame.audio.samples import BLOCK, VOICE_RATE, DeviceLost
from voicegame.audio.sound_card import SoundCard
from voicegame.errors import Refusal

TIMES = SimpleNamespace(currentTime=0, inputBufferAdcTime=0, outputBufferDacTime=0)
STATUS = SimpleNamespace(input_overflow=False, output_underflow=False)


def device(name, inputs=0, outputs=0, rate=48_000, claims=None):
    channels = {"max_input_channels": inputs, "max_output_channels": outputs}
    return {"name": name, "default_samplerate": claims or rate, "rate": rate, **channels}


HDMI = device("vc4-hdmi: MAI PCM (hw:0,0)", outputs=2)
USB_MIC = device("USB PnP: Audio (hw:1,0)", inputs=2, claims=44_100)
USB_SPEAKER = device("USB Speaker: Audio (hw:2,0)", outputs=2, rate=44_100)


class PortAudio:
    """Each device takes only its own rate and channels. Like the real one, it lists what was there at its start."""

    PortAudioError = type("PortAudioError", (Exception,), {})
    default = SimpleNamespace(device={"input": -1, "output": 0})
    _initialized = 1

    def __init__(self, *plugged_in):
        self.plugged_in, self.streams = list(plugged_in), {}
        self._initialize()

    def _initialize(self):
        self.listed = list(self.plugged_in)

    def _terminate(self):
        assert not any(stream.active for stream in self.streams.values())

    def query_devices(self):
        return self.listed

    def __getattr__(self, name):
        side = {"InputStream": "input", "OutputStream": "output"}.get(name)
        if not side:
            raise AttributeError(name)

        def open_stream(device, samplerate, channels, callback, **_):
            entry = self.listed[device]
            takes = (entry["rate"], entry[f"max_{side}_channels"])
            if entry not in self.plugged_in or (samplerate, channels) != takes:
                raise self.PortAudioError
            stream = SimpleNamespace(samplerate=samplerate, latency=0.1, callback=callback, active=False)
            stream.start = lambda: setattr(stream, "active", True)
            stream.abort = stream.close = lambda **_: setattr(stream, "active", False)
            self.streams[side] = stream
            return stream

        return open_stream


@pytest.fixture
def hardware(monkeypatch):
    def plug_in(*found):
        portaudio = PortAudio(*found)
        monkeypatch.setattr(devices, "portaudio", lambda: portaudio)
        return portaudio

    return plug_in


def test_devices_that_refuse_16_khz_and_mono_are_used_as_they_are(hardware):
    portaudio = hardware(HDMI, USB_MIC)
    with SoundCard() as card:
        tone = np.sin(2 * np.pi * 1000 * np.arange(48_000) / 48_000).astype(np.float32)
        portaudio.streams["input"].callback(np.stack([tone, tone], axis=1), 48_000, TIMES, STATUS)
        assert np.abs(np.fft.rfft(card.capture().samples)).argmax() == 1000 * BLOCK // 16_000
        card.play(np.full(VOICE_RATE // 2, 0.25, np.float32))
        portaudio.streams["output"].callback(out := np.ones((48_000, 2), np.float32), 48_000, TIMES, STATUS)
    assert (out > 0.1).sum(axis=0).tolist() == pytest.approx([24_000, 24_000], abs=5)


def test_an_output_or_its_monitor_is_never_the_microphone(hardware):
    hardware(HDMI, device("Monitor of USB Speaker", inputs=2), USB_SPEAKER, USB_MIC)
    with SoundCard("usb", "usb") as card:
        assert (card.mic_name, card.speaker_name) == (USB_MIC["name"], USB_SPEAKER["name"])


def test_the_speaker_stays_open_between_lines(hardware):
    portaudio = hardware(HDMI, USB_MIC)
    with SoundCard() as card:
        stream = portaudio.streams["output"]
        card.play(np.ones(10, np.float32))
        card.hush()
        assert portaudio.streams["output"] is stream and stream.active
    assert not stream.active


def test_a_device_that_was_not_there_at_boot_is_found_later(hardware):
    portaudio = hardware(HDMI)
    with pytest.raises(Refusal, match=r"^found no microphone; plug one in$"):
        SoundCard()
    assert not portaudio.streams["output"].active
    portaudio.plugged_in.append(USB_MIC)
    with SoundCard() as card:
        assert card.mic_name == USB_MIC["name"]


def test_a_replugged_microphone_is_found_by_name_under_its_new_number(hardware):
    portaudio = hardware(HDMI, USB_MIC, device("Webcam (hw:3,0)", inputs=1))
    with SoundCard(USB_MIC["name"]) as card:
        portaudio.plugged_in.remove(USB_MIC)
        portaudio.streams["input"].active = False
        with pytest.raises(DeviceLost, match="microphone"):
            card.capture()
        assert not card.reconnect() and portaudio.streams["output"].active
        portaudio.plugged_in.append(USB_MIC | {"name": "USB PnP: Audio (hw:4,0)"})
        assert card.reconnect() and card.mic_name.endswith("(hw:4,0)")


def test_a_new_microphone_replaces_a_lost_one_but_a_bystander_does_not(hardware):
    portaudio = hardware(HDMI, USB_MIC, device("Webcam (hw:3,0)", inputs=1))
    with SoundCard() as card:
        portaudio.plugged_in.remove(USB_MIC)
        assert not card.reconnect()
        portaudio.plugged_in.append(device("Spare (hw:1,0)", inputs=1))
        assert card.reconnect() and card.mic_name.startswith("Spare")


def test_a_dead_speaker_is_noticed_while_the_microphone_works(hardware):
    portaudio = hardware(HDMI, USB_MIC)
    with SoundCard() as card:
        portaudio.streams["output"].active = False
        with pytest.raises(DeviceLost, match="the speaker has gone"):
            card.capture()


def test_a_name_that_fits_two_devices_is_refused(hardware):
    hardware(HDMI, USB_SPEAKER, USB_MIC)
    with pytest.raises(Refusal, match=r"more than one speaker.*hdmi.*USB Speaker"):
        SoundCard(speaker="hw:")
