"""How fast this device runs the heavier engines, so that a slow one gets the lighter engine by itself.

Costs are in CPU time, which a moment of other work on the machine does not add to.
"""

import contextlib
import json
import os
import platform
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from voicegame.audio.samples import RATE, Samples
from voicegame.folders import models_folder
from voicegame.hearing.whisper import THREADS

Engine = Literal["piper", "whisper"]

LIMITS: dict[Engine, float] = {
    "piper": 0.9,  # seconds for a second of speech: any slower, and rendering ahead never gets ahead
    "whisper": 8.0,  # seconds that a player waits for one definition
}
_USUAL_DEFINITION = 12 * RATE  # a longer one says little about the rest


@dataclass
class TimedWhisper:
    """Whisper's `transcribe`, which records its speed the first time that it hears words."""

    untimed: Callable[[Samples], str]
    cost: float | None = None  # pass recorded("whisper"), unless it is to be measured again

    def transcribe(self, samples: Samples) -> str:
        began = time.process_time()
        text = self.untimed(samples)
        if self.cost is None and text and len(samples) <= _USUAL_DEFINITION:
            self.cost = (time.process_time() - began) / THREADS
            record("whisper", self.cost)
        return text


def too_slow(engine: Engine) -> bool:
    return (recorded(engine) or 0.0) > LIMITS[engine]


def recorded(engine: Engine) -> float | None:
    return _costs().get(engine)


def record(engine: Engine, cost: float) -> None:
    """On a full or read-only disk this does nothing, and the engine is measured again next time."""
    text = json.dumps({"device": _device(), "costs": _costs() | {engine: round(cost, 3)}})
    with contextlib.suppress(OSError):
        _file().parent.mkdir(parents=True, exist_ok=True)
        _file().write_text(text, encoding="utf-8")


def _costs() -> dict[str, float]:
    """A record that is torn, or that came on an SD card from another device, is no record."""
    try:
        saved = json.loads(_file().read_bytes())
        return {engine: float(cost) for engine, cost in saved["costs"].items() if saved["device"] == _device()}
    except (OSError, ValueError, TypeError, KeyError, AttributeError):
        return {}


def _device() -> str:
    board = ""
    with contextlib.suppress(OSError):
        board = Path("/proc/device-tree/model").read_text(encoding="ascii", errors="ignore").strip("\0")
    return f"{board} {platform.machine()} x{os.cpu_count()}".strip()


def _file() -> Path:
    return models_folder() / "speed.json"
