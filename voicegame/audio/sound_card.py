"""A real microphone and speaker."""

import threading
import time
from collections import deque
from typing import Any, Self

from voicegame.audio import devices
from voicegame.audio.devices import Kind
from voicegame.audio.monitor import hears_own_speaker
from voicegame.audio.playback import Playback
from voicegame.audio.recording import Recording
from voicegame.audio.samples import Block, DeviceLost, Samples
from voicegame.errors import Refusal

MUTED_AFTER = 5.0  # seconds of digital silence
_STALLED_AFTER = 2.0  # seconds without a callback
_POLL = 0.1
_EARLY = 0.03  # seconds by which `played` is put ahead of the reported latency, lest it come after its echo
_CREDIBLE = 2.0  # seconds of reported latency
_LONGEST_LAST_WORDS = 15.0
_SUSPECT_MONITOR_AFTER = 0.5  # seconds of digital silence, which is what the monitor of an idle speaker gives
_BETWEEN_LOOKS_AT_MONITOR = 4.0

_portaudio = threading.RLock()  # there is one for the whole process, and restarting it closes every card's streams
_open_cards: list["SoundCard"] = []


def has_sound_card() -> bool:
    """Whether there is both a microphone and a speaker."""
    with _portaudio:
        try:
            if not _open_cards:
                devices.look_again()
            return bool(devices.devices("microphone") and devices.devices("speaker"))
        except Refusal:
            return False


class _Stream:
    """One direction of a card, and whether it is still running."""

    def __init__(self, kind: Kind, wanted: str | None) -> None:
        self.kind, self.wanted = kind, wanted
        self.name = ""
        self.stream: Any = None
        self.rate = 0
        self.latency = 0.0
        self.beats = 0
        self._last_seen = (0, 0.0)
        self._misses = 0
        self._passed_over: set[str] = set()

    def open(self, callback: Any) -> None:
        self.stream, device = devices.open_stream(self.kind, self.wanted, callback, self._passed_over)
        # Unplugging the table's microphone must not hand its job to the headset or a webcam.
        self._passed_over = {other.model for other in devices.devices(self.kind)} - {device.model}
        self.name, self.rate, self.latency = device.name, round(self.stream.samplerate), self.stream.latency
        self._last_seen, self._misses = (self.beats, time.monotonic()), 0

    def start(self) -> None:
        try:
            self.stream.start()
        except devices.portaudio().PortAudioError as error:
            self.close()
            raise Refusal(f'cannot start the {self.kind} "{self.name}": {error}') from None

    def close(self) -> None:
        stream, self.stream = self.stream, None
        if stream is not None:
            stream.abort(ignore_errors=True)
            stream.close(ignore_errors=True)

    def running(self) -> bool:
        """A stall is counted in looks, not seconds: if this whole process was held up, the device is not to blame."""
        if self.stream is None or not self.stream.active:
            return False
        beats, then = self._last_seen
        now = time.monotonic()
        if self.beats != beats:
            self._last_seen, self._misses = (self.beats, now), 0
        elif now - then >= _POLL:
            self._last_seen, self._misses = (beats, now), self._misses + 1
        return self._misses * _POLL < _STALLED_AFTER


class SoundCard:
    """Both streams stay open from start to end: HDMI and Bluetooth swallow the start of a new one."""

    def __init__(self, mic: str | None = None, speaker: str | None = None, lead_in: float = 0.0) -> None:
        """Open the devices whose names contain `mic` and `speaker`, or the defaults. Raises Refusal.

        `lead_in` is the seconds that a sleepy speaker gets to wake in, before the first clip after a silence.
        """
        self.underruns = 0  # gaps in the middle of something played
        self._mic, self._speaker = _Stream("microphone", mic), _Stream("speaker", speaker)
        self._recording, self._playback = Recording(), Playback(lead_in or 0.0)
        self._capture_delays = deque([0.0], maxlen=50)
        self._next_look_at_monitor = 0.0
        self._lost: str | None = None
        with _portaudio:
            devices.keep_quiet(True)
            _open_cards.append(self)
            try:
                # The list may be from before the device was plugged in.
                if self._open() and (problem := self._restart_portaudio()):
                    raise Refusal(problem)
            except BaseException:
                self.close()
                raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with _portaudio:
            self._close_streams()
            self._lost = "the sound card is closed"
            if self in _open_cards:
                _open_cards.remove(self)
            devices.keep_quiet(bool(_open_cards))

    @property
    def mic_name(self) -> str:
        return self._mic.name

    @property
    def speaker_name(self) -> str:
        return self._speaker.name

    @property
    def dropped(self) -> int:
        """Blocks that were lost before they could be captured."""
        return self._recording.dropped

    @property
    def muted(self) -> bool:
        return self._recording.silent_for >= MUTED_AFTER

    def capture(self) -> Block:
        """What was recorded before a device went is handed over first. What was queued to play is hushed."""
        taken = None if self._lost else self._recording.take(0)
        while not taken:
            self._check()
            taken = self._recording.take(_POLL)
        return self._playback.stamp(*taken)

    def play(self, samples: Samples, *, speech: bool = True) -> int:
        return self._playback.add(samples, speech, time.monotonic())

    def hush(self) -> None:
        self._playback.hush()

    def drain(self) -> None:
        """Wait until what is queued has been heard, with or without a microphone. For a last line or two."""
        deadline = time.monotonic() + _LONGEST_LAST_WORDS
        while (now := time.monotonic()) < deadline:
            with _portaudio:
                if not self._speaker.running():
                    return
            if not self._playback.seconds_queued and now > self._playback.audible_until:
                return
            time.sleep(_POLL / 4)

    def reconnect(self) -> bool:
        """Try once to get both devices back. A line that is being said about the loss is heard out first."""
        self.drain()
        self.hush()
        with _portaudio:
            self._recording.discard()  # the game was paused
            self._lost = self._restart_portaudio()
            return self._lost is None

    def _check(self) -> None:
        with _portaudio:
            if not self._lost and (gone := self._gone()):
                self._lost = f"the {' and the '.join(gone)} {'have' if gone[1:] else 'has'} gone"
                self.hush()
            if self._lost:
                raise DeviceLost(self._lost)

    def _gone(self) -> list[Kind]:
        gone = [side.kind for side in (self._mic, self._speaker) if not side.running()]
        suspect = self._recording.silent_for > _SUSPECT_MONITOR_AFTER
        if not gone and suspect and time.monotonic() > self._next_look_at_monitor:
            self._next_look_at_monitor = time.monotonic() + _BETWEEN_LOOKS_AT_MONITOR
            return ["microphone"] if hears_own_speaker(self._mic.name) else []
        return gone

    def _restart_portaudio(self) -> str | None:
        """Other cards carry on where they were, after a short gap."""
        for card in _open_cards:
            card._close_streams()
        devices.look_again()
        problems = {card: card._open() for card in _open_cards}
        return problems.get(self, self._lost)

    def _open(self) -> str | None:
        """Open whichever of the two can be opened, and say what is wrong with the other."""
        problems = []
        try:
            self._mic.open(self._captured)
            self._recording.microphone_opened()
            self._mic.start()
        except Refusal as refusal:
            problems.append(str(refusal))
        try:
            self._speaker.open(self._wanted)
            self._playback.speaker_opened(self._speaker.rate)
            self._speaker.start()
        except Refusal as refusal:
            problems.append(str(refusal))
        if not problems and hears_own_speaker(self._mic.name):
            self._mic.close()
            problems.append("found no microphone, only the speaker's own sound; plug one in")
        return "; ".join(dict.fromkeys(problems)) or None

    def _close_streams(self) -> None:
        self._mic.close()
        self._speaker.close()

    def _captured(self, frames: Samples, _count: int, times: Any, status: Any) -> None:
        self._mic.beats += 1
        reported = times.currentTime - times.inputBufferAdcTime - len(frames) / self._mic.rate
        self._capture_delays.append(reported if 0 < reported < _CREDIBLE else 0.0)
        self._recording.deliver(frames, self._mic.rate, time.monotonic(), overflowed=status.input_overflow)

    def _wanted(self, out: Samples, _count: int, times: Any, status: Any) -> None:
        self._speaker.beats += 1
        now = time.monotonic()
        # Some drivers report nothing for each buffer, and the stream's own figure is only nominal.
        reported = times.outputBufferDacTime - times.currentTime
        least, most = sorted((self._speaker.latency, reported if 0 < reported < _CREDIBLE else 0.0))
        earliest, latest = now + max(least - _EARLY, 0), now + most + min(self._capture_delays.copy())
        self.underruns += self._playback.fill(out[:, 0], earliest, latest, gap=status.output_underflow)
        out[:, 1:] = out[:, :1]
