"""Model-written wordings of every intent, and as much talk. A line in brackets names the intent of those below it."""

from collections.abc import Iterator
from importlib.resources import files

CAST = ("Ann", "Ben", "Tom", "Kate", "Priya")  # the players in all of them


def examples() -> Iterator[tuple[str, str]]:
    """Pairs of an intent and a text."""
    for file in sorted((file for file in files(__name__).iterdir() if file.name.endswith(".txt")), key=str):
        intent = ""
        for line in file.read_text(encoding="utf-8").splitlines():
            if line.startswith("["):
                intent = line.strip("[]")
            elif line and not line.startswith("#"):
                yield intent, line
