"""Playing scenes to an ear, and marking what it heard."""

import statistics
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from rigs.hearing_scenes import Scene
from voicegame.audio.samples import RATE
from voicegame.audio.segmenter import Segmenter
from voicegame.audio.sound_files import blocks_of
from voicegame.cli.ears import open_detector, open_ear
from voicegame.frontends.spoken.ear import Ear
from voicegame.game.player import Player
from voicegame.hearing.sample import loudest_utterance
from voicegame.language.heard import described


class Answer(NamedTuple):
    value: str | int  # "" for something that was not understood
    start: float
    end: float
    decided: float


Loop = Callable[[Scene], list[Answer]]


def seated_ear(scene: Scene, engine: str, model: Path | None = None, **options) -> Ear:
    """It knows the voices of which the scene has samples."""
    ear = open_ear(engine, model, notify=lambda _: None, **options)
    ear.seat([Player(name) for name in scene.players])
    for name, sample in scene.known:
        if segment := loudest_utterance(blocks_of(sample), Segmenter(open_detector(lambda _: None))):
            ear.learn_voice(Player(name), segment)
    ear.expect(scene.expect)
    return ear


def ours(engine: str, model: Path | None = None, **options) -> Loop:
    def loop(scene: Scene) -> list[Answer]:
        ear = seated_ear(scene, engine, model, **options)
        heard = [each for block in scene.blocks() for each in ear.feed(block)] + ear.finish()
        return [Answer(described(each)[1], each.start, each.end, each.decided) for each in heard]

    return loop


@dataclass
class Result:
    counts: Counter[str] = field(default_factory=Counter)
    delays: list[float] = field(default_factory=list)
    processor: float = 0.0
    seconds: float = 0.0

    def mark(self, scene: Scene, heard: Sequence[Answer]) -> None:
        """An answer is right or wrong in a turn, taken from a word that was none, or false outside any turn."""
        for turn in scene.turns:
            during = [each for each in heard if turn.start - 0.3 < (each.start + each.end) / 2 < turn.end + 0.5]
            heard = [each for each in heard if each not in during]
            values, unclear = {each.value for each in during} - {""}, any(each.value == "" for each in during)
            if not turn.values:
                self.counts.update(others=1, taken=bool(values))
                continue
            wrong = bool(values - set(turn.values))
            right = 0 if wrong and len(turn.values) == 1 else len(values & set(turn.values))
            self.counts.update(turns=1, said=len(turn.values), right=right, wrong=wrong)
            self.counts.update(missed=right < len(turn.values), noticed=right < len(turn.values) and unclear)
            if right:
                self.delays.append(next(each.decided for each in during if each.value != "") - turn.end)
        self.counts.update(false=sum(each.value != "" for each in heard))

    def accuracy(self) -> str:
        right, said, wrong, turns = (self.counts[key] for key in ("right", "said", "wrong", "turns"))
        return f"{right / said:.1%} ({wrong / turns:.1%}) of {said}"

    def noticed(self) -> str:
        return f"{self.counts['noticed']} of {self.counts['missed']}"

    def answered(self) -> str:
        return f"{(self.counts['right'] + self.counts['wrong']) / self.counts['turns']:.1%}"

    def taken(self) -> str:
        return f"{self.counts['taken']} of {self.counts['others']}"

    def false(self) -> str:
        return f"{self.counts['false']} in {self.seconds / 60:.0f} min"

    def delay(self) -> str:
        return f"{statistics.median(self.delays):.2f} s" if self.delays else "none"

    def load(self) -> str:
        return f"{self.processor / self.seconds:.1%}"


def measure(loop: Loop, scenes: list[Scene]) -> Result:
    result = Result()
    for scene in scenes:
        began = time.process_time()
        heard = loop(scene)
        result.processor += time.process_time() - began
        result.seconds += len(scene.samples) / RATE
        result.mark(scene, heard)
    return result
