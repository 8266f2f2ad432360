"""The model-labelled pairs of definitions, and the four ways in which a machine may be equipped to judge them."""

import csv
import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from voicegame.language.embedding import Embedder, installed_embedder
from voicegame.words import wordnet
from voicegame.words.sameness import gist, kinship, roots
from voicegame.words.tidying import spelling

FOLDER = Path(__file__).with_name("definition_pairs")


class Pair(NamedTuple):
    same: bool
    kind: str
    a: str
    b: str


def read(name: str) -> list[Pair]:
    with (FOLDER / name).open(encoding="utf-8", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        return [Pair(row["label"] == "same", row["kind"], row["a"], row["b"]) for row in rows]


def for_tuning() -> list[Pair]:
    return read("pairs.tsv")[::2] + read("tuning_pairs.tsv")


def held_out() -> list[Pair]:
    return read("pairs.tsv")[1::2]


def forget() -> None:
    for cached in (wordnet.sense, kinship.kin_of, spelling.is_word, spelling.corrected, roots.stems, roots.roots):
        cached.cache_clear()
    gist.read.cache_clear()


def equipments() -> Iterator[Embedder | None]:
    """With and without WordNet, with and without MiniLM."""
    if not (wordnet.installed() and installed_embedder()):
        raise SystemExit("this needs wordnet-base, the meaning extra and `voicegame models fetch minilm`")
    for folder in (str(wordnet.folder()), os.devnull):
        before, os.environ["WNSEARCHDIR"] = str(wordnet.folder()), folder
        forget()
        yield from (installed_embedder(), None)
        os.environ["WNSEARCHDIR"] = before
    forget()
