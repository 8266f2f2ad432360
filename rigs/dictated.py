"""Clips through the ear that `voicegame hear --expect dictation` uses, and how many of their words come out wrong."""

from collections.abc import Sequence

from voicegame.audio.samples import Samples
from voicegame.audio.sound_files import blocks_of
from voicegame.language.dictation import Draft
from voicegame.language.heard import Dictated, Expect, Heard
from voicegame.plain import folded


def heard_in(ear, samples: Samples, expect: Expect = Expect.DICTATION, draft: Draft | None = None) -> list[Heard]:
    ear.desk.draft = draft or Draft()
    ear.expect(expect)
    return [meaning for block in blocks_of(samples) for meaning in ear.feed(block)] + ear.finish()


def dictated(ear, samples: Samples, draft: Draft | None = None) -> str:
    """A sentence that was taken for a command or for table talk counts as lost."""
    return folded(" ".join(each.text for each in heard_in(ear, samples, draft=draft) if isinstance(each, Dictated)))


def word_errors(said: Sequence[str], heard: Sequence[str]) -> int:
    row = list(range(len(heard) + 1))
    for number, word in enumerate(said, 1):
        above, row = row, [number]
        for place, other in enumerate(heard):
            row.append(min(above[place + 1] + 1, row[-1] + 1, above[place] + (word != other)))
    return row[-1]
