"""A whisper under the cover, through a speaker, a room and the canceller."""

from contextlib import suppress

import numpy as np
import pytest

from rigs.close_talk import made_up_room
from rigs.over_the_mod import HARD, MILD
from rigs.parlour import Parlour, sphinx_ear
from rigs.tabletop import Notebook, PowerCut, cards, terms
from rigs.writers import Fussy, Manners, Writers
from voicegame.audio.cover import Cover
from voicegame.audio.echo.control import Echo, Path
from voicegame.audio.samples import RATE, rms
from voicegame.frontends.spoken.dictation.revising import sound
from voicegame.game import facts
from voicegame.language import lines
from voicegame.models.shelf import find
from voicegame.simulation.guests import PATIENT
from voicegame.simulation.room import Acoustics

NAMES, FAKES = ("Bruno", "Alice"), ("a small boat for the river", "someone who talks to plants")


def writing(acoustics, **listening):
    """Returns the parlour once the fakes are in, and what the speaker played under each of them."""
    if not find("whisper"):
        pytest.skip("needs Whisper: voicegame models fetch whisper")
    played, minds, ear = [], Fussy(NAMES, cards(), 1, FAKES), sphinx_ear(small=False, **listening)
    with Parlour(NAMES, acoustics, ear=ear, minds=minds, guests=Writers, habits=PATIENT) as parlour:
        parlour.guests.manners = Manners(whisper=1, pause=0, um=0, stray_ending=0, talk_before=0, talk_after=0)
        parlour.tape(played.append)
        with suppress(PowerCut):
            parlour.play(terms(), memory=Notebook(cut_after=lambda so_far: isinstance(so_far[-1], facts.Shuffled)))
    tape = np.concatenate(played)
    return parlour, [tape[round(time * RATE) :][: len(samples)] for time, *_, samples in parlour.guests.secrets]


def fakes(parlour):
    return set(map(sound, parlour.sitting.game.words[1].fakes.values()))


def test_whispers_are_covered_without_a_gap_and_heard_all_the_same():
    room = made_up_room(np.random.default_rng(3))
    parlour, covers = writing(Acoustics(echo=2.0, clipping=MILD, response=room))
    assert fakes(parlour) == set(map(sound, FAKES)) and not parlour.said(lines.COME_UP)
    assert min(rms(part) for cover in covers for part in np.array_split(cover[RATE // 4 :], 20)) > 0.015


@pytest.mark.parametrize(
    ("acoustics", "listening"),
    [(Acoustics(echo=2.0, clipping=2 * HARD), {}), (Acoustics(), {"barge_in": False})],
    ids=["a speaker that clips", "no barge-in"],
)
def test_where_no_cover_can_be_removed_there_is_none_and_ears_are_covered(acoustics, listening):
    parlour, covers = writing(acoustics, **listening)
    assert fakes(parlour) == set(map(sound, FAKES)) and parlour.said(lines.COME_UP)
    assert not covers[0][RATE // 4 :].any() and max(map(rms, covers)) < 0.025


def test_without_whisper_nobody_is_asked_to_whisper_under_a_hiss():
    parlour, covers = writing(Acoustics(), whisper=False)
    assert parlour.said(lines.COME_UP) and not parlour.said(lines.COME_CLOSE) and not covers[0][RATE // 4 :].any()


def level_after(path, leak, monkeypatch, answered=True):
    """Of a cover of which so much power is left, after a few uses, and whether it can still be used."""
    monkeypatch.setattr(Echo, "path", path)
    cover = Cover(echo := Echo())
    for _ in range(5):
        echo.left = leak * rms(cover.piece()) ** 2
        for _ in range(60):
            cover.follow()
        cover.stop(0.04**2, answered=answered)
    return rms(cover.piece()), cover.for_a_visit()


@pytest.mark.parametrize(("leak", "level"), [(1e-5, 0.07), (1e-3, 0.045), (1e-2, 0.014)])
def test_the_cover_is_as_loud_as_the_canceller_can_bear(leak, level, monkeypatch):
    assert level_after(Path.CANCELLED, leak, monkeypatch) == (pytest.approx(level, rel=0.1), True)


@pytest.mark.parametrize("answered", [True, False])
def test_it_is_given_up_if_a_speakerphone_lets_nobody_through_it(answered, monkeypatch):
    assert level_after(Path.SILENT, 0, monkeypatch, answered)[1] == answered
