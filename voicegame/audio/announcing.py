"""Playing through the speaker alone, for when there may be no microphone."""

import time
from collections.abc import Iterable
from contextlib import closing

from voicegame.audio import devices
from voicegame.audio.playback import Playback
from voicegame.audio.samples import Samples

_TAIL = 0.5  # seconds for the device's own buffers to empty, or for a stalled one to be given up on


def announce(clips: Iterable[Samples], speaker: str | None, lead_in: float) -> None:
    """Returns when it has been heard. No sound card may be open. Raises Refusal if there is no speaker."""
    playback = Playback(lead_in)

    def fill(out: Samples, *_: object) -> None:
        playback.fill(out[:, 0], 0.0, 0.0)
        out[:, 1:] = out[:, :1]

    devices.keep_quiet(True)
    try:
        devices.look_again()
        with closing(devices.open_stream("speaker", speaker, fill, ())[0]) as stream:
            playback.speaker_opened(round(stream.samplerate))
            for clip in clips:
                playback.add(clip, speech=True, now=0.0)
            seconds = playback.seconds_queued
            stream.start()
            time.sleep(seconds + _TAIL)
            stream.abort()
    finally:
        devices.keep_quiet(False)
