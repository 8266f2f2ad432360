"""Viterbi search over chains of senones, each chain being one way to say a word or a phrase.

Nothing is pruned, so every rival gets its true score. Emissions are each senone's log-likelihood in each frame, a
score is a sum of them, and a gap is a stretch of frames that belongs to no chain.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from voicegame.hearing.hmm.cepstra import Frames

NEVER = -1e9
_LEAST_KEPT = 6  # states, which is two phones


@dataclass(frozen=True)
class Chain:
    text: str
    senones: Sequence[int]
    cost: float = 0.0


@dataclass(frozen=True)
class Span:
    text: str
    first: int
    last: int  # the frame after its end


class Chains:
    """Laid end to end in one array, so that a frame is a few whole-array operations."""

    def __init__(self, chains: Sequence[Chain], masked: tuple[float, float] | None = None) -> None:
        """`masked` lets a chain lose its start or its end under another voice, at a cost plus a cost for each state."""
        self.texts = [chain.text for chain in chains]
        lengths = np.array([len(chain.senones) for chain in chains], np.intp)
        self._senones = np.array([senone for chain in chains for senone in chain.senones], np.intp)
        self._lasts = np.cumsum(lengths) - 1
        self._firsts = self._lasts - lengths + 1
        self._owner = np.repeat(np.arange(len(chains)), lengths)
        self._costs = np.array([chain.cost for chain in chains], np.float32)
        before = np.arange(len(self._senones)) - self._firsts[self._owner]
        after = lengths[self._owner] - 1 - before
        self._enter = _losing(before, after, masked) - self._costs[self._owner]
        self._leave = _losing(after, before, masked)

    def each(self, emissions: Frames, before: Frames, after: Frames) -> Frames:
        """Each chain's best score, given the scores of all that may come before and after each frame."""
        return np.asarray((self.endings(emissions, before) + after[:, None]).max(axis=0) - self._costs)

    def endings(self, emissions: Frames, before: Frames) -> Frames:
        """The best score of each chain that ends before each frame, costs aside."""
        scores = np.full(len(self._senones), NEVER, np.float32)
        ends = np.full((len(emissions) + 1, len(self.texts)), NEVER, np.float32)
        for at, emission in enumerate(emissions):
            scores = self._advance(scores, before[at], emission)
            ends[at + 1] = scores[self._lasts]
        return ends

    def any_number(self, emissions: Frames, gaps: Frames) -> Frames:
        """The best score up to each frame, of any chains in any order."""
        scores = np.full(len(self._senones), NEVER, np.float32)
        best = np.zeros(len(emissions) + 1, np.float32)
        for at, emission in enumerate(emissions):
            scores = self._advance(scores, best[at] - self._costs, emission)
            best[at + 1] = max(best[at] + gaps[at], scores[self._lasts].max(initial=NEVER))
        return best

    def _advance(self, scores: Frames, entering: Frames, emission: Frames) -> Frames:
        moved = np.empty_like(scores)
        moved[1:] = scores[:-1]
        moved[self._firsts] = entering
        np.maximum(moved, scores, out=moved)
        moved += emission.take(self._senones)
        return moved

    def best_run(self, emissions: Frames, gaps: Frames, without: Collection[str] = ()) -> tuple[float, list[Span]]:
        """Like `any_number`, and tells which chains they were."""
        enter = np.where(np.isin(self.texts, list(without))[self._owner], NEVER, self._enter)
        scores = np.full(len(enter), NEVER, np.float32)
        began = np.zeros(len(enter), np.intp)
        onward = np.zeros(len(enter), np.float32)
        onward[self._firsts] = NEVER
        best, endings = 0.0, []
        for at, emission in enumerate(emissions[:, self._senones]):
            moved = scores[:-1] + onward[1:]
            np.copyto(began[1:], began[:-1].copy(), where=moved > scores[1:])
            np.maximum(scores[1:], moved, out=scores[1:])
            entering = enter + best
            began[entering > scores] = at
            scores = np.maximum(scores, entering) + emission
            state = int((scores + self._leave).argmax())
            leaving, best = float(scores[state] + self._leave[state]), best + float(gaps[at])
            endings.append(Span(self.texts[self._owner[state]], int(began[state]), at + 1) if leaving > best else None)
            best = max(best, leaving)
        spans, at = [], len(emissions)
        while at:
            if span := endings[at - 1]:
                spans.append(span)
            at = span.first if span else at - 1
        return best, spans[::-1]


def in_turn(
    sequences: Sequence[Sequence[Chain]], emissions: Frames, gaps: Frames, before: Frames | None = None
) -> Frames:
    """Each sequence's best score up to each frame, for its chains in order, with gaps or what may come `before`."""
    waited = np.concatenate([[0], np.cumsum(gaps)]).astype(np.float32)[:, None]
    scores = (waited if before is None else before[:, None]).repeat(len(sequences), axis=1)
    for place in range(max(map(len, sequences), default=0)):
        going = [at for at, sequence in enumerate(sequences) if place < len(sequence)]
        ends = Chains([sequences[at][place] for at in going]).endings(emissions, scores[:, going])
        scores[:, going] = np.maximum.accumulate(ends - waited) + waited
    return scores


def _losing(lost: NDArray[np.intp], kept: NDArray[np.intp], masked: tuple[float, float] | None) -> Frames:
    """The score for entering or leaving a chain at each state, when that leaves out so many states."""
    partly = np.where(kept >= _LEAST_KEPT, -masked[0] - masked[1] * lost, NEVER) if masked else NEVER
    return np.where(lost == 0, 0, partly).astype(np.float32)
