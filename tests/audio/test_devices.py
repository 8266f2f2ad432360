"""Hardware that a virtual card cannot be: fussy about formats, late at boot, renumbered."""

import re
from types import SimpleNamespace

import numpy as np
import pytest

from voicegame.audio import devices
from voicegame.audio.samples import BLOCK, VOICE_RATE
from voicegame.audio.sound_card import Choice
from voicegame.audio.streams import Streams

TIMES = SimpleNamespace(currentTime=0, inputBufferAdcTime=0, outputBufferDacTime=0)
STATUS = SimpleNamespace(input_overflow=False, output_underflow=False)


def device(name, inputs=0, outputs=0, rate=48_000, claims=None):
    channels = {"max_input_channels": inputs, "max_output_channels": outputs}
    return {"name": name, "default_samplerate": claims or rate, "rate": rate, **channels}


HDMI = device("vc4-hdmi: MAI PCM (hw:0,0)", outputs=2)
USB_MIC = device("USB PnP: Audio (hw:1,0)", inputs=2, claims=44_100)
USB_SPEAKER = device("USB Speaker: Audio (hw:2,0)", outputs=2, rate=44_100)


class PortAudio:
    """Each device takes only its own rate and channels."""

    PortAudioError = type("PortAudioError", (Exception,), {})
    default = SimpleNamespace(device={"input": -1, "output": 0})

    def __init__(self, *plugged_in):
        self.listed, self.streams = plugged_in, {}

    def query_devices(self):
        return self.listed

    def __getattr__(self, name):
        side = {"InputStream": "input", "OutputStream": "output"}.get(name)
        if not side:
            raise AttributeError(name)

        def open_stream(device, samplerate, channels, callback, **_):
            entry = self.listed[device]
            takes = (entry["rate"], entry[f"max_{side}_channels"])
            if (samplerate, channels) != takes:
                raise self.PortAudioError
            stream = SimpleNamespace(samplerate=samplerate, latency=0.1, callback=callback, active=False)
            stream.start = lambda: setattr(stream, "active", True)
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


def opened(mic=None, speaker=None, after=None):
    """As a new process opens them, `after` the report of the one before."""
    choices = {"microphone": Choice(mic), "speaker": Choice(speaker)}
    return Streams(choices | (after.choices if after else {}), 0.0, 0)


def test_devices_that_refuse_16_khz_and_mono_are_used_as_they_are(hardware):
    portaudio, streams = hardware(HDMI, USB_MIC), opened()
    tone = np.sin(2 * np.pi * 1000 * np.arange(48_000) / 48_000).astype(np.float32)
    portaudio.streams["input"].callback(np.stack([tone, tone], axis=1), 48_000, TIMES, STATUS)
    assert np.abs(np.fft.rfft(streams.report(0).block.samples)).argmax() == 1000 * BLOCK // 16_000
    streams.playback.add(np.full(VOICE_RATE // 2, 0.25, np.float32), True, 0.0)
    portaudio.streams["output"].callback(out := np.ones((48_000, 2), np.float32), 48_000, TIMES, STATUS)
    assert (out > 0.1).sum(axis=0).tolist() == pytest.approx([24_000, 24_000], abs=5)


def test_an_output_or_its_monitor_is_never_the_microphone(hardware):
    hardware(HDMI, device("Monitor of USB Speaker", inputs=2), USB_SPEAKER, USB_MIC)
    assert opened("usb", "usb").report(0).names == {"microphone": USB_MIC["name"], "speaker": USB_SPEAKER["name"]}


def test_without_a_microphone_the_speaker_is_there_to_say_so(hardware):
    portaudio = hardware(HDMI)
    assert opened().report(0).trouble == "found no microphone; plug one in"
    assert portaudio.streams["output"].active


def test_a_replugged_microphone_is_found_by_name_under_its_new_number(hardware):
    hardware(HDMI, device("Webcam (hw:1,0)", inputs=1), USB_MIC | {"name": "USB PnP: Audio (hw:4,0)"})
    assert opened(USB_MIC["name"]).report(0).names["microphone"].endswith("(hw:4,0)")


def test_a_new_microphone_replaces_a_lost_one_but_a_bystander_does_not(hardware):
    webcam = device("Webcam (hw:3,0)", inputs=1)
    hardware(HDMI, USB_MIC, webcam)
    first = opened().report(0)
    hardware(HDMI, webcam)
    assert opened(after=first).report(0).trouble
    hardware(HDMI, webcam, device("Spare (hw:1,0)", inputs=1))
    assert opened(after=first).report(0).names["microphone"].startswith("Spare")


@pytest.mark.parametrize(("side", "kind"), [("input", "microphone"), ("output", "speaker")])
def test_one_dead_device_is_noticed_while_the_other_works(hardware, side, kind):
    portaudio, streams = hardware(HDMI, USB_MIC), opened()
    portaudio.streams[side].active = False
    assert streams.report(0).trouble == f"the {kind} has gone"


def test_a_name_that_fits_two_devices_is_refused(hardware):
    hardware(HDMI, USB_SPEAKER, USB_MIC)
    assert re.search(r"more than one speaker.*hdmi.*USB Speaker", opened(speaker="hw:").report(0).trouble)
