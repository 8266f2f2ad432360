"""Seeded scenes made of real recordings, each with what was really said."""

import csv
import subprocess
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np
import soundfile

from voicegame.audio.samples import RATE, Block, Samples
from voicegame.audio.sound_files import blocks_of
from voicegame.language.heard import Expect
from voicegame.language.phrases import POSITIONS

TABLE = ("Alexa", "Amelia", "Athena", "Jarvis", "Marvin", "Sheila", "Dan", "Tom")
# Nobody recorded short names, so everyday words stand in for them.
WORD_TABLES = (
    ("Backward", "Bed", "Cat", "Follow", "Happy", "Learn", "Zero", "Down"),
    ("Bird", "Computer", "Dog", "Forward", "House", "Visual", "Left", "Tree"),
)
NOISES = ("babble", "kitchen dishes", "music")
NUMBERS = {word: number for number, word in POSITIONS.items()}
NEITHER_YES_NOR_NO = ("up", "left", "down", "go", "stop")
LEVEL = 0.04  # of speech, as an RMS
_HISS = 0.0003


@dataclass(frozen=True)
class Turn:
    values: tuple[str | int, ...]  # two where names overlap, and none for a word that is no answer
    start: float
    end: float


@dataclass(frozen=True)
class Scene:
    expect: Expect
    players: tuple[str, ...]
    samples: Samples
    turns: tuple[Turn, ...]
    played: Samples | None = None  # the mod's voice, whose echo is in the samples
    known: tuple[tuple[str, Samples], ...] = ()  # players saying their names beforehand

    def blocks(self) -> Iterator[Block]:
        if self.played is None:
            yield from blocks_of(self.samples)
            return
        for block, played in zip(blocks_of(self.samples), blocks_of(self.played), strict=True):
            yield Block(block.samples, played.samples, speaking=True) if played.samples.any() else block


def spoken_part(samples: Samples) -> tuple[int, int]:
    """The stretch around the loudest sound that stays within 25 dB of it, but for gaps as short as a stop consonant."""
    power = np.convolve((samples[: len(samples) // 160 * 160].reshape(-1, 160) ** 2).mean(axis=1), np.ones(3), "same")
    loud = np.flatnonzero(power > max(power.max() / 300, min(4 * np.percentile(power, 15), power.max() / 10)))
    runs = np.split(loud, np.flatnonzero(np.diff(loud) > 22) + 1)
    run = max(runs, key=lambda frames: float(power[frames].sum()))
    return int(run[0]) * 160, int(run[-1] + 1) * 160


def reverberant(samples: Samples, room: Samples) -> Samples:
    size = len(samples) + len(room)
    fast = 1 << size.bit_length()
    return np.fft.irfft(np.fft.rfft(samples, fast) * np.fft.rfft(room, fast))[:size].astype(np.float32)


@cache
def flite(text: str, voice: str = "rms") -> Samples:
    """A synthetic voice: rms, slt, awb or kal16."""
    with tempfile.NamedTemporaryFile(suffix=".wav") as file:
        subprocess.run(["flite", "-voice", voice, "-t", text, "-o", file.name], check=True)
        samples: Samples = soundfile.read(file.name, dtype="float32")[0]
    return samples


def with_echo(scene: Scene, played: Samples, delay: float, room: Samples, loudness: float = 1.0) -> Scene:
    """The mod says `played` meanwhile, and it comes back `loudness` times as loud as a player."""
    played = np.pad(played, (0, max(0, len(scene.samples) - len(played))))[: len(scene.samples)]
    echo = np.pad(reverberant(played, room), (int(delay * RATE), 0))[: len(played)]
    return replace(scene, samples=scene.samples + echo * (loudness * LEVEL / _rms(echo[played != 0])), played=played)


def _rms(samples: Samples) -> float:
    return float(np.sqrt(np.mean(samples**2)))


Said = Sequence[tuple[str | int | None, Samples]]  # the voices of one turn, each with what it means, if anything


class Recordings:
    """A folder of recordings with a manifest.csv of their path, kind and text."""

    def __init__(self, folder: Path, seed: int = 0) -> None:
        self._folder = folder
        self.random = np.random.default_rng(seed)
        with (folder / "manifest.csv").open(encoding="utf-8") as manifest:
            self._rows = list(csv.DictReader(manifest))
        rooms = [self._read(row) for row in self._rows if row["kind"] == "room"]
        self.rooms = [room for room in rooms if len(room) < RATE]  # the rest ring for longer than half a second

    def clips(self, kinds: str, texts: Iterable[str] | None = None, speaker: str = "") -> list[tuple[str, Samples]]:
        """In a seeded order."""
        wanted = texts and {text.lower() for text in texts}
        rows = [row for row in self._rows if row["kind"] in kinds.split() and (not wanted or row["text"] in wanted)]
        rows = [row for row in rows if speaker in ("", row["speaker"])]
        return [(row["text"], self._read(row)) for row in self.some(rows, len(rows))]

    def speakers(self, kind: str) -> list[str]:
        return sorted({row["speaker"] for row in self._rows if row["kind"] == kind})

    def some(self, things: Sequence, count: int) -> list:
        return [things[at] for at in self.random.permutation(len(things))[:count]]

    def noise(self, text: str) -> Samples:
        return np.concatenate([self._read(row) for row in self._rows if row["text"] == text])

    def laugh(self) -> Samples:
        whole, length = self.noise("laughter"), int(self.random.uniform(0.6, 1.5) * RATE)
        first, last = spoken_part(whole)
        return np.pad(whole[self.random.integers(first, max(last - length, first + 1)) :][:length], RATE // 4)

    def names(self, noise: str | None = None, most: int | None = None) -> Scene:
        return self.scene(
            Expect.NAME, TABLE, [[(text.title(), clip)] for text, clip in self.clips("name")[:most]], noise
        )

    def short_names(self, table: tuple[str, ...], noise: str | None = None) -> Scene:
        return self.scene(
            Expect.NAME, table, [[(text.title(), clip)] for text, clip in self.clips("word", table)], noise
        )

    def overlaps(self, most: int) -> Scene:
        clips = [(text.title(), clip) for text, clip in self.clips("name")]
        pairs = [[one, other] for one, other in pairwise(clips) if one[0] != other[0]]
        return self.scene(Expect.NAME, TABLE, pairs[:most])

    def numbers(self, noise: str | None = None, most: int | None = None) -> Scene:
        clips = self.clips("word", NUMBERS)[:most]
        return self.scene(Expect.NUMBER, TABLE, [[(NUMBERS[text], clip)] for text, clip in clips], noise)

    def yes_and_no(self, noise: str | None = None, most: int | None = None) -> Scene:
        return self.scene(Expect.YESNO, TABLE, [[said] for said in self.clips("word", ["yes", "no"])[:most]], noise)

    def lone_commands(self, noise: str | None = None) -> Scene:
        return self.scene(Expect.COMMAND, TABLE, [[said] for said in self.clips("command", ["repeat", "help"])], noise)

    def among_other_words(self, expect: Expect, most: int) -> Scene:
        """So many answers and as many lone words that are none, shuffled, so that only the sound tells them apart."""
        words = self.clips("word")
        if expect is Expect.YESNO:
            answers = self.clips("word take command", ["yes", "no"])
            others = self.clips("word take", NEITHER_YES_NOR_NO)
        elif expect is Expect.NUMBER:
            answers = [(NUMBERS[text], clip) for text, clip in words if text in NUMBERS]
            others = [(text, clip) for text, clip in words if text not in NUMBERS]
        else:
            answers = [(text.title(), clip) for text, clip in self.clips("name")]
            others = [(text, clip) for text, clip in words if expect is Expect.NAME or text not in ("yes", "no")]
        said = [[each] for each in answers[:most]] + [[(None, clip)] for _, clip in others[:most]]
        shuffled = [said[at] for at in self.random.permutation(len(said))]
        return self.scene(expect, () if expect is Expect.NEWCOMER else TABLE, shuffled)

    def in_a_sentence(self, word: Samples, sentence: Samples) -> Samples:
        """A word with the start of somebody's sentence straight after it, or straight before."""
        word, words = (clip[slice(*spoken_part(clip))] for clip in (word, sentence))
        words = words[: int(self.random.uniform(0.5, 1.0) * RATE)]
        parts = [word / _rms(word), 0.8 * words / _rms(words)]
        return np.concatenate(parts if self.random.random() < 2 / 3 else parts[::-1])

    def named_in_talk(self, most: int) -> Scene:
        clips = zip(self.clips("name")[:most], self.clips("sentence"), strict=False)
        said = [[(None, self.in_a_sentence(name, sentence))] for (_, name), (_, sentence) in clips]
        return self.scene(Expect.NAME, TABLE, said)

    def game(self) -> Scene:
        """The mod reads for 90 s, five players vote, and the table talks for 20 s and writes for 40 s."""
        votes = self.names(most=5)
        reading = np.concatenate([clip for _, clip in self.clips("sentence")])[: 90 * RATE] + np.float32(1e-6)
        parts = [self.empty_room(92).samples, votes.samples, self.talk(20).samples, self.empty_room(40).samples]
        return with_echo(Scene(Expect.NAME, TABLE, np.concatenate(parts), ()), reading, 0.1, self.room())

    def empty_room(self, seconds: int) -> Scene:
        return Scene(Expect.WAKE, (), self._with_hiss(np.zeros(seconds * RATE, np.float32)), ())

    def talk(self, seconds: float) -> Scene:
        """Meetings, then every other noise, then as many read sentences as there is time for."""
        kinds = dict.fromkeys(row["text"] for row in self._rows if row["kind"] == "noise")
        parts = [self.noise(kind) for kind in sorted(kinds, key=lambda kind: kind != "conversation")]
        parts += [reverberant(clip, self.room()) for _, clip in self.clips("sentence")]
        samples = np.concatenate([np.pad(part * (LEVEL / _rms(part)), (0, RATE)) for part in parts])
        return Scene(Expect.NAME, TABLE, self._with_hiss(samples[: int(seconds * RATE)]), ())

    def scene(
        self,
        expect: Expect,
        players: tuple[str, ...],
        said: Sequence[Said],
        noise: str | None = None,
        lead: int = 2,
        decibels_down: float = 10,
        room: Samples | None = None,
        apart: tuple[float, float] = (0.05, 0.5),
        unequal: float = 0.0,
    ) -> Scene:
        """Each turn in one `room` or a room of its own, with noise below it and later voices `apart` from the first.

        Voices are up to `unequal` decibels louder or softer than usual.
        """
        samples = np.zeros(sum(len(clip) + 3 * RATE for voices in said for _, clip in voices) + (lead + 2) * RATE, "f4")
        turns, at = [], lead * RATE
        for voices in said:
            response, start, end = self.room() if room is None else room, at, at
            for _, clip in voices:
                first, last = spoken_part(clip)
                before = min(first, RATE // 3)
                wet = reverberant(clip[first - before : last + RATE // 3], response)
                level = LEVEL * 10 ** (self.random.uniform(-unequal, unequal) / 20) if unequal else LEVEL
                samples[at - before :][: len(wet)] += wet * (level / _rms(wet[before : before + last - first]))
                end = max(end, at + last - first)
                at = start + int(self.random.uniform(*apart) * RATE)
            turns.append(Turn(tuple(value for value, _ in voices if value is not None), start / RATE, end / RATE))
            at = end + int(self.random.uniform(1.2, 1.7) * RATE)
        samples = samples[:at]
        if noise:
            take = self.noise(noise)
            samples += np.resize(np.roll(take, self.random.integers(len(take))), at) * (
                LEVEL / _rms(take) / 10 ** (decibels_down / 20)
            )
        return Scene(expect, players, self._with_hiss(samples), tuple(turns))

    def _with_hiss(self, samples: Samples) -> Samples:
        return samples + _HISS * self.random.standard_normal(len(samples), np.float32)

    def room(self) -> Samples:
        return self.rooms[self.random.integers(len(self.rooms))]

    def _read(self, row: dict[str, str]) -> Samples:
        return _read(self._folder / row["path"])


@cache
def _read(path: Path) -> Samples:
    samples: Samples = soundfile.read(path, dtype="float32")[0]
    return samples
