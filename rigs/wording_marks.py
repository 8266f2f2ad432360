"""Wordings that no fit has seen, and whether what was heard is what each meant. All are model-written and -labelled."""

import csv
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from voicegame.language.heard import (
    Command,
    Dictated,
    Expect,
    Named,
    Newcomer,
    No,
    Number,
    Order,
    Pointed,
    Unclear,
    Yes,
)
from voicegame.language.meanings import COMMANDS, FAKE, TALK

FOLDER = Path(__file__).with_name("wordings")


class Wording(NamedTuple):
    expect: Expect
    intent: str
    about: str
    text: str


def wordings(name):
    with (FOLDER / f"{name}.tsv").open(encoding="utf-8") as file:
        rows = list(csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE))[1:]
    return [Wording(Expect(moment), *rest) for moment, *rest in rows]


def mark(wording, heard):
    """Right, missed or mistaken. Talk is right if it is ignored, and a fake that is asked about counts as missed."""
    acts = [each for each in heard if not isinstance(each, Unclear)]
    acts = [each for each in acts if not (isinstance(each, Order) and each.command in (Command.HAIL, Command.UNKNOWN))]
    if wording.intent == TALK:
        return "mistaken" if acts else "right"
    if not acts or (isinstance(acts[0], Dictated) and acts[0].or_else):
        return "missed"
    if wording.intent in ("name", "introduce", "rename"):
        names = {each.name if isinstance(each, Named | Newcomer) else None for each in acts}
        wanted = set(wording.about.split())
        return "right" if names == wanted else "missed" if names < wanted else "mistaken"
    return "right" if all(_meant(wording, each) for each in acts) else "mistaken"


def tally(marks):
    counts = Counter(marks)
    return f"{counts['right'] / counts.total():.1%} ({counts['mistaken'] / counts.total():.1%}) of {counts.total()}"


def _meant(wording, heard):
    intent, about = wording.intent, wording.about
    match heard:
        case Number(number):
            return intent in ("vote", "correct") and about == str(number)
        case Pointed(choice):
            kind = "vote about" if choice.about else "vote like" if choice.like else "vote"
            return intent.replace("correct", "vote") == kind and about in ("", choice.like, str(choice.place))
        case Order(command, numbers, name, choice):
            said = name or " ".join(map(str, numbers)) or str(choice and choice.place)
            return COMMANDS.get(intent) is command and about in ("", said)
    return isinstance(heard, {"yes": Yes, "no": No, FAKE: Dictated}.get(intent, ()))
