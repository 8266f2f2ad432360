"""How fast this device runs Piper, so that a slow one gets espeak from its first word.

The cost is in CPU time, which a moment of other work on the machine does not add to.
"""

import contextlib
import json
import os
import platform
from pathlib import Path

from voicegame.folders import models_folder

LIMIT = 0.9  # seconds for a second of speech: any slower, and rendering ahead never gets ahead


def too_slow() -> bool:
    return (recorded() or 0.0) > LIMIT


def recorded() -> float | None:
    """A record that is torn, or that came on an SD card from another device, is no record."""
    try:
        saved = json.loads(_file().read_bytes())
        return float(saved["costs"]["piper"]) if saved["device"] == _device() else None
    except (OSError, ValueError, TypeError, KeyError):
        return None


def record(cost: float) -> None:
    """On a full or read-only disk this does nothing, and Piper is measured again next time."""
    with contextlib.suppress(OSError):
        _file().parent.mkdir(parents=True, exist_ok=True)
        _file().write_text(json.dumps({"device": _device(), "costs": {"piper": round(cost, 3)}}), encoding="utf-8")


def _device() -> str:
    board = ""
    with contextlib.suppress(OSError):
        board = Path("/proc/device-tree/model").read_text(encoding="ascii", errors="ignore").strip("\0")
    return f"{board} {platform.machine()} x{os.cpu_count()}".strip()


def _file() -> Path:
    return models_folder() / "speed.json"
