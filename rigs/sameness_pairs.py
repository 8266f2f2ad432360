"""The model-labelled pairs of definitions."""

import csv
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).with_name("definition_pairs")


class Pair(NamedTuple):
    same: bool
    kind: str
    a: str
    b: str


def read(path: Path) -> list[Pair]:
    with path.open(encoding="utf-8", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        return [Pair(row["label"] == "same", row["kind"], row["a"], row["b"]) for row in rows]


def for_tuning() -> list[Pair]:
    return [pair for path in sorted(FOLDER.glob("*pairs.tsv")) for pair in read(path)]


def held_out() -> list[Pair]:
    """Nothing may be fitted to these, nor chosen by them."""
    return read(FOLDER / "held_out.tsv")
