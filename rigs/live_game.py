"""The installed `voicegame play` on the virtual sound card, followed by its captions and its tones."""

import queue
import re
import signal
import subprocess
import threading
import time
from pathlib import Path

import numpy as np
import soxr

from rigs.places import COMMAND
from voicegame.audio.cues import cue
from voicegame.audio.samples import RATE, VOICE_RATE

_TONE = soxr.resample(cue("listening"), VOICE_RATE, RATE)
_PATIENCE = 90


class LiveGame:
    def __init__(self, card, tape, *arguments, typed="", env=()):
        self.captions = []
        self._tape, self._searched = tape, 0
        self._unread = queue.Queue()
        self.process = subprocess.Popen(
            [COMMAND, "play", *map(str, arguments)],
            env=card.env | dict(env),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,
        )
        self.process.stdin.write(typed)
        self.process.stdin.flush()
        threading.Thread(target=self._read, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process.poll() is None:
            self.process.send_signal(signal.SIGINT)
        try:
            self.process.wait(20)
        finally:
            self.process.kill()
            self.process.stdin.close()

    def _read(self):
        with self.process.stdout:
            for line in self.process.stdout:
                self.captions.append(line.rstrip())
                self._unread.put((line.rstrip(), len(self._tape.samples)))
        self._unread.put((None, 0))

    def __iter__(self):
        while True:
            caption, self._searched = self._unread.get(timeout=_PATIENCE)
            if caption is None:
                return
            yield caption

    def wait_for(self, pattern):
        found = next(filter(None, (re.search(pattern, caption) for caption in self)), None)
        assert found, f"never said {pattern}:\n" + "\n".join(self.captions)
        return found

    def wait_for_tone(self):
        """True once the listening tone has sounded; false if another caption comes first."""
        deadline = time.monotonic() + _PATIENCE
        while self._unread.empty() and time.monotonic() < deadline:
            time.sleep(0.04)
            sound = self._tape.samples[self._searched :]
            if len(sound) < 2 * len(_TONE):
                continue
            self._searched += len(sound) - len(_TONE)
            energy = np.sqrt(np.convolve(sound**2, np.ones(len(_TONE)), "valid")) + 1e-3
            if np.max(np.correlate(sound, _TONE) / energy) > 0.8 * np.linalg.norm(_TONE):
                self._searched += len(_TONE)  # or the same tone could match again, a period later
                return True
        return False

    def processes(self):
        """Every live process of the game's session."""
        return session(self.process.pid)


def session(leader):
    found = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        try:
            state, _, _, their_session = stat.read_text().rpartition(")")[2].split()[:4]
        except OSError:
            continue
        if int(their_session) == leader and state != "Z":
            found.append(stat.parent)
    return found


def megabytes(processes, field="VmRSS"):
    """Resident memory added up, so that shared libraries count once for each process."""
    statuses = ((process / "status").read_text() for process in processes)
    return sum(int(found[1]) for status in statuses if (found := re.search(rf"{field}:\s+(\d+)", status))) / 1000
