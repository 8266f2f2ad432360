"""Where the installed command and the outside recordings are."""

import sys
from pathlib import Path

SHARED = Path(__file__).resolve().parents[2] / "shared"
COMMAND = str(Path(sys.executable).with_name("voicegame"))
