"""Playing scenes to an ear, and marking what it heard."""

import statistics
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from rigs.hearing_scenes import Scene, mark
from voicegame.audio.samples import RATE
from voicegame.cli.listening import open_ear
from voicegame.game.player import Player
from voicegame.language.heard import Heard

Loop = Callable[[Scene], list[Heard]]


def ours(whisper: bool, barge_in: bool = False) -> Loop:
    def loop(scene: Scene) -> list[Heard]:
        ear = open_ear(barge_in=barge_in, whisper=whisper, notify=lambda _: None)
        ear.seat([Player(name) for name in scene.players])
        ear.expect(scene.expect)
        return [heard for block in scene.blocks() for heard in ear.feed(block)] + ear.finish()

    return loop


@dataclass
class Result:
    counts: Counter[str] = field(default_factory=Counter)
    delays: list[float] = field(default_factory=list)
    processor: float = 0.0
    seconds: float = 0.0

    def accuracy(self) -> str:
        right, said, wrong, turns = (self.counts[key] for key in ("right", "said", "wrong", "turns"))
        return f"{right / said:.1%} ({wrong / turns:.1%}); {right}/{said} ({wrong}); {self.counts['false']} false"

    def false(self) -> str:
        return f"{self.counts['false']} in {self.seconds / 60:.1f} min"

    def delay(self) -> str:
        return f"{statistics.median(self.delays):.2f} s" if self.delays else "none"

    def load(self) -> str:
        return f"{self.processor / self.seconds:.1%} of a core"


def measure(loop: Loop, scenes: list[Scene]) -> Result:
    result = Result()
    for scene in scenes:
        began = time.process_time()
        heard = loop(scene)
        result.processor += time.process_time() - began
        result.seconds += len(scene.samples) / RATE
        counts, delays = mark(scene, heard)
        result.counts.update(counts)
        result.delays += delays
    return result
