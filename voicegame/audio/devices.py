"""Finding and opening a microphone or a speaker through PortAudio, inside the sound card's process."""

import contextlib
import ctypes
import itertools
from collections.abc import Callable, Container
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

from voicegame.errors import Refusal
from voicegame.plain import plain

Kind = Literal["microphone", "speaker"]

_PERIOD = {"microphone": 0.032, "speaker": 0.02}  # seconds between callbacks
# Seconds of buffer. The microphone's delays nothing, and rides out a busy moment.
_BUFFER = {"microphone": 0.48, "speaker": 0.08}
_ALSA_PERIODS = {"microphone": 16, "speaker": 4}  # in a buffer; with the usual 4, capture would come in bursts


@dataclass(frozen=True)
class Device:
    index: int
    name: str
    rate: int
    channels: int
    default: bool

    @property
    def model(self) -> str:
        """The part of the name that is the same in any socket."""
        return self.name.partition(" (hw:")[0]


@cache
def portaudio() -> Any:
    try:
        import sounddevice
    except OSError:
        raise Refusal("PortAudio is not installed, so there is no sound (on a Pi: apt install libportaudio2)") from None
    except Exception as error:  # its own error class cannot be named, since the import is what failed
        raise Refusal(f"the sound system did not start: {error}") from None
    return sounddevice


def devices(kind: Kind) -> list[Device]:
    """The default first. A speaker's monitor is no microphone."""
    library, side = portaudio(), "input" if kind == "microphone" else "output"
    try:
        listed, default = library.query_devices(), library.default.device[side]
    except library.PortAudioError:
        return []
    found = [
        Device(index, plain(entry["name"]), round(entry["default_samplerate"]), channels, index == default)
        for index, entry in enumerate(listed)
        if (channels := entry[f"max_{side}_channels"]) and not (side == "input" and _is_monitor(entry["name"]))
    ]
    return sorted(found, key=lambda device: not device.default)


def open_stream(
    kind: Kind, name: str | None, callback: Callable[..., None], passed_over: Container[str]
) -> tuple[Any, Device]:
    """A stream, not yet started, on the device of that name, or else on the first that works and is not passed over."""
    library, there = portaudio(), devices(kind)
    stream = library.InputStream if kind == "microphone" else library.OutputStream
    unnamed = [device for device in there if device.default or device.model not in passed_over]
    candidates = _called(name, kind, there) if name else unnamed
    with contextlib.suppress(AttributeError, OSError):  # no ALSA
        ctypes.CDLL(library._libname).PaAlsa_SetNumPeriods(_ALSA_PERIODS[kind])
    for device in candidates:
        rates = dict.fromkeys([device.rate, 48_000, 44_100, 16_000])
        # Asked for one channel of a microphone, a sound server gives the average of them all.
        layouts = dict.fromkeys([min(2, device.channels) if kind == "microphone" else 1, 1, min(2, device.channels)])
        for rate, channels in itertools.product(rates, layouts | {device.channels: None}):
            try:
                opened = stream(
                    device=device.index,
                    samplerate=rate,
                    channels=channels,
                    dtype="float32",
                    blocksize=round(rate * _PERIOD[kind]),
                    latency=_BUFFER[kind],
                    callback=callback,
                )
            except library.PortAudioError:
                continue
            return opened, device
    if candidates:
        raise Refusal(f"cannot open the {kind} {_names(candidates)}; is another program using it?")
    raise Refusal(f"found no {kind}; plug one in")


def _called(name: str, kind: Kind, there: list[Device]) -> list[Device]:
    """By name and never by index, which changes from one boot to the next. So does the "(hw:1,0)" in a name."""
    wanted = plain(name).casefold()
    for part in (wanted, wanted.partition(" (hw:")[0]):
        found = [device for device in there if device.name.casefold() == part]
        found = found or [device for device in there if part in device.name.casefold()]
        if len({device.name for device in found}) > 1:
            raise Refusal(f'more than one {kind} is called "{name}": {_names(found)}')
        if found:
            return found
    raise Refusal(f'no {kind} is called "{name}"; ' + (f"there is {_names(there)}" if there else "there is none"))


def _names(found: list[Device]) -> str:
    return ", ".join(f'"{device.name}"' for device in found)


def _is_monitor(name: str) -> bool:
    return name.endswith(".monitor") or name.startswith("Monitor of ")
