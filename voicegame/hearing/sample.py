"""Finding the one utterance in a short recording."""

from collections.abc import Iterable

from voicegame.audio.samples import Block
from voicegame.audio.segmenter import Segment, Segmenter

_PAUSE = 0.47  # seconds


def loudest_utterance(blocks: Iterable[Block], segmenter: Segmenter) -> Segment | None:
    found = []
    for number, block in enumerate(blocks):
        segmenter.feed(number, block.samples)
        if segmenter.open and segmenter.silence > _PAUSE:
            found.append(segmenter.latest(_PAUSE))
            segmenter.close()
    if segmenter.open:
        found.append(segmenter.latest(_PAUSE))
    return max(found, key=lambda segment: segment.level, default=None)
