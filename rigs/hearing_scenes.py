"""Seeded scenes made of real recordings, each with what was really said, and the marking of what was heard in them."""

import csv
import subprocess
import tempfile
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np
import soundfile

from voicegame.audio.samples import RATE, Block, Samples
from voicegame.audio.sound_files import blocks_of
from voicegame.language.heard import Expect, Heard, Kind
from voicegame.language.phrases import POSITIONS

TABLE = ("Alexa", "Amelia", "Jarvis", "Marvin", "Sheila", "Dan", "Priya", "Tom")
# Nobody recorded short names, so everyday words stand in for them.
WORD_TABLES = (
    ("Backward", "Bed", "Cat", "Follow", "Happy", "Learn", "Zero", "Down"),
    ("Bird", "Computer", "Dog", "Forward", "House", "Visual", "Left", "Tree"),
)
NOISES = ("babble", "kitchen dishes", "music")
_NUMBERS = {word: number for number, word in POSITIONS.items()}
_LEVEL = 0.04  # of speech, as an RMS
_HISS = 0.0003


@dataclass(frozen=True)
class Turn:
    values: tuple[str | int, ...]  # two where names overlap
    start: float
    end: float


@dataclass(frozen=True)
class Scene:
    expect: Expect
    players: tuple[str, ...]
    samples: Samples
    turns: tuple[Turn, ...]
    played: Samples | None = None  # the mod's voice, whose echo is in the samples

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
    return replace(scene, samples=scene.samples + echo * (loudness * _LEVEL / _rms(echo[played != 0])), played=played)


def _rms(samples: Samples) -> float:
    return float(np.sqrt(np.mean(samples**2)))


class Recordings:
    """One half of the speakers and of each noise: "tuning", which thresholds were set on, or "held-out"."""

    def __init__(self, folder: Path, half: str, seed: int = 0) -> None:
        self._folder, self._half = folder, ("tuning", "held-out").index(half)
        self._random = np.random.default_rng([seed, self._half])
        with (folder / "manifest.csv").open(encoding="utf-8") as manifest:
            self._rows = list(csv.DictReader(manifest))
        rooms = [self._read(row) for row in self._rows if row["kind"] == "room"]
        self._rooms = [room for room in rooms if len(room) < RATE]  # the rest ring for longer than half a second

    def clips(self, kind: str, texts: Iterable[str] | None = None) -> list[tuple[str, Samples]]:
        """In a seeded order. Where a source names no speakers, its clips are halved by file."""
        wanted = texts and {text.lower() for text in texts}
        rows = [row for row in self._rows if row["kind"] == kind and (not wanted or row["text"] in wanted)]
        rows = [row for row in rows if zlib.crc32((row["speaker"] or row["path"]).encode()) % 2 == self._half]
        return [(rows[at]["text"], self._read(rows[at])) for at in self._random.permutation(len(rows))]

    def noise(self, text: str) -> Samples:
        takes = [np.array_split(self._read(row), 2)[self._half] for row in self._rows if row["text"] == text]
        return np.concatenate(takes)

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
        clips = self.clips("word", _NUMBERS)[:most]
        return self.scene(Expect.NUMBER, TABLE, [[(_NUMBERS[text], clip)] for text, clip in clips], noise)

    def yes_and_no(self, noise: str | None = None, most: int | None = None) -> Scene:
        return self.scene(Expect.YESNO, TABLE, [[said] for said in self.clips("word", ["yes", "no"])[:most]], noise)

    def stray_words(self, most: int) -> Scene:
        """Single words that are nobody's name: the hardest kind of talk to ignore."""
        return replace(self.scene(Expect.NAME, TABLE, [[said] for said in self.clips("word")[:most]]), turns=())

    def named_in_talk(self, most: int) -> Scene:
        """A name with the first words of somebody's sentence straight after it, or straight before."""
        said = []
        for count, ((text, name), (_, sentence)) in enumerate(
            zip(self.clips("name")[:most], self.clips("sentence"), strict=False)
        ):
            name, words = (clip[slice(*spoken_part(clip))] for clip in (name, sentence))
            words = words[: int(self._random.uniform(0.5, 1.0) * RATE)]
            parts = [name / _rms(name), 0.8 * words / _rms(words)]
            said.append([(text, np.concatenate(parts if count % 3 else parts[::-1]))])
        return replace(self.scene(Expect.NAME, TABLE, said), turns=())

    def game(self) -> Scene:
        """The mod reads for 90 s, five players vote, and the table talks for 20 s and writes for 40 s."""
        votes = self.names(most=5)
        reading = np.concatenate([clip for _, clip in self.clips("sentence")])[: 90 * RATE] + np.float32(1e-6)
        parts = [self.empty_room(92).samples, votes.samples, self.talk(20).samples, self.empty_room(40).samples]
        return with_echo(Scene(Expect.NAME, TABLE, np.concatenate(parts), ()), reading, 0.1, self._room())

    def over_the_mod(self, loudness: float) -> Scene:
        """Commands in synthetic voices, since nobody recorded any, while the mod reads on and on."""
        commands = {
            "repeat that": "repeat",
            "that's wrong": "wrong",
            "slow down": "slower",
            "pause the game": "pause",
            "what's the score": "scores",
        }
        said = [[(value, flite(text, voice))] for voice in ("rms", "awb") for text, value in commands.items()]
        scene = self.scene(Expect.COMMAND, TABLE, said, lead=10)
        reading = np.concatenate([clip / _rms(clip) * 0.1 for _, clip in self.clips("sentence")]) + np.float32(1e-6)
        return with_echo(scene, reading, 0.1, self._room(), 1 / loudness)

    def empty_room(self, seconds: int) -> Scene:
        return Scene(Expect.WAKE, (), self._with_hiss(np.zeros(seconds * RATE, np.float32)), ())

    def talk(self, seconds: float) -> Scene:
        """Meetings, then every other noise, then as many read sentences as there is time for."""
        kinds = dict.fromkeys(row["text"] for row in self._rows if row["kind"] == "noise")
        parts = [self.noise(kind) for kind in sorted(kinds, key=lambda kind: kind != "conversation")]
        parts += [reverberant(clip, self._room()) for _, clip in self.clips("sentence")]
        samples = np.concatenate([np.pad(part * (_LEVEL / _rms(part)), (0, RATE)) for part in parts])
        return Scene(Expect.NAME, TABLE, self._with_hiss(samples[: int(seconds * RATE)]), ())

    def scene(
        self,
        expect: Expect,
        players: tuple[str, ...],
        said: Sequence[Sequence[tuple[str | int, Samples]]],
        noise: str | None = None,
        lead: int = 2,
    ) -> Scene:
        """Each turn in a room of its own, a second voice up to 0.5 s after the first, and noise 10 dB down."""
        samples = np.zeros(RATE * (5 * len(said) + lead + 2), np.float32)
        turns, at = [], lead * RATE
        for voices in said:
            room, start, end = self._room(), at, at
            for _, clip in voices:
                first, last = spoken_part(clip)
                before = min(first, RATE // 3)
                wet = reverberant(clip[first - before : last + RATE // 3], room)
                samples[at - before :][: len(wet)] += wet * (_LEVEL / _rms(wet[before : before + last - first]))
                end = max(end, at + last - first)
                at += int(self._random.uniform(0.05, 0.5) * RATE)
            turns.append(Turn(tuple(value for value, _ in voices), start / RATE, end / RATE))
            at = end + int(self._random.uniform(1.2, 1.7) * RATE)
        samples = samples[:at]
        if noise:
            take = self.noise(noise)
            samples += np.resize(take, at) * (_LEVEL / _rms(take) / 10**0.5)
        return Scene(expect, players, self._with_hiss(samples), tuple(turns))

    def _with_hiss(self, samples: Samples) -> Samples:
        return samples + _HISS * self._random.standard_normal(len(samples), np.float32)

    def _room(self) -> Samples:
        return self._rooms[self._random.integers(len(self._rooms))]

    def _read(self, row: dict[str, str]) -> Samples:
        samples: Samples = soundfile.read(self._folder / row["path"], dtype="float32")[0]
        return samples


def mark(scene: Scene, heard: Sequence[Heard]) -> tuple[Counter[str], list[float]]:
    """Counts of what was said, right, wrong (in a turn) and false (outside any), and the delay of each right answer."""
    counts: Counter[str] = Counter()
    delays = []
    left = [each for each in heard if each.kind is not Kind.UNCLEAR]
    for turn in scene.turns:
        during = [each for each in left if turn.start - 0.3 < (each.start + each.end) / 2 < turn.end + 0.5]
        left = [each for each in left if each not in during]
        values = {each.value for each in during}
        wrong = bool(values - set(turn.values))
        right = 0 if wrong and len(turn.values) == 1 else len(values & set(turn.values))
        counts.update(turns=1, said=len(turn.values), right=right, wrong=wrong)
        if right:
            delays.append(during[0].decided - turn.end)
    counts.update(false=len(left))
    return counts, delays
