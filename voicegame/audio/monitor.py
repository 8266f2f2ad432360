"""When a microphone is unplugged, PulseAudio silently moves its stream to the speaker's monitor. Only it can tell."""

import os
import re
import subprocess

_THROUGH_A_SERVER = ("default", "pulse", "pipewire")


def hears_own_speaker(mic: str) -> bool:
    """Whether this process records, through the device `mic`, the monitor of a speaker that it plays to."""
    if mic not in _THROUGH_A_SERVER:
        return False
    try:
        english = os.environ | {"LC_ALL": "C"}
        listed = subprocess.run(["pactl", "list"], env=english, capture_output=True, timeout=1, check=False)
    except (OSError, subprocess.TimeoutExpired):
        return False
    entries = {entry.partition("\n")[0]: entry for entry in listed.stdout.decode(errors="replace").split("\n\n")}
    ours = "\n".join(entry for entry in entries.values() if f'application.process.id = "{os.getpid()}"' in entry)

    def used(kind: str, field: str) -> set[str]:
        devices = (entries.get(f"{kind} #{index}", "") for index in _values(kind, ours))
        return {value for device in devices for value in _values(field, device)}

    return bool(used("Source", "Name") & used("Sink", "Monitor Source"))


def _values(field: str, text: str) -> list[str]:
    return re.findall(rf"^\t{field}: (.+)$", text, re.MULTILINE)
