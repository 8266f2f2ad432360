"""Dynamic time warping of templates into a mixture of voices.

Where voices overlap, each band is taken to be as loud as the loudest of them. So a template pays nothing where it is
hidden under another, and gains only what no other explains.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from voicegame.hearing.prints.spectra import Spectra, gain

_WARP = 0.01  # the cost of holding a frame or skipping one
_NEVER = 1e9


@dataclass(frozen=True)
class Placement:
    """A template at its best place in a mixture. The path is traced only if somebody asks for it."""

    template: Spectra
    costs: Spectra  # of reaching each of its frames, before each of the mixture's
    end: int  # the mixture's frame after it
    last: int  # its own frame there

    @cached_property
    def path(self) -> list[int]:
        """Its frame for each of the mixture's, up to `end`."""
        path, at = [], self.last
        for before in self.costs[: self.end][::-1].tolist():
            path.append(at)
            if at == 0 and before[0] + _WARP >= 0:
                break
            steps = [before[at - step] + _WARP * (step != 1) for step in range(min(at, 2) + 1)]
            at -= steps.index(min(steps))
        return path[::-1]

    @property
    def start(self) -> int:
        return self.end - len(self.path)

    @cached_property
    def warping(self) -> float:
        return _WARP * (np.count_nonzero(np.diff(self.path) != 1) + len(self.template) - 1 - self.last)

    def over(self, spectra: Spectra) -> Spectra:
        both = spectra.copy()
        both[self.start : self.end] = np.maximum(both[self.start : self.end], self.template[self.path])
        return both


class Templates:
    """Laid end to end in one array, each at several levels, so that a frame is a few whole-array operations."""

    def __init__(self, by_owner: Mapping[str, Sequence[Spectra]], decibels: Sequence[float] = (0, -4, -8)) -> None:
        chains = [(owner, each * gain(level)) for owner in by_owner for each in by_owner[owner] for level in decibels]
        self._owners = [owner for owner, _ in chains]
        self._frames = np.concatenate([frames for _, frames in chains])
        lengths = np.array([len(frames) for _, frames in chains])
        self._lasts = lengths.cumsum() - 1
        self._firsts = self._lasts - lengths + 1
        behind = np.arange(len(self._frames)) - self._firsts.repeat(lengths)
        self._step = np.where(behind < 1, _NEVER, 0).astype(np.float32)
        self._skip = np.where(behind < 2, _NEVER, _WARP).astype(np.float32)
        self._enter = np.where(behind == 0, 0, _NEVER).astype(np.float32)
        self._cut_short = _WARP * (lengths.repeat(lengths) - 1 - behind)

    def place(self, spectra: Spectra, explained: Spectra) -> dict[str, tuple[float, Placement]]:
        """For each owner, the misfit that remains once their best template joins what is `explained`."""
        rest = spectra - explained
        before = misfit(rest)
        changes = misfit(np.minimum(rest[:, None], spectra[:, None] - self._frames)) - before[:, None]
        costs = np.full((len(spectra) + 1, len(self._frames) + 2), _NEVER, np.float32)
        for old, new, change in zip(costs, costs[1:, 2:], changes, strict=False):
            np.minimum(old[2:] + _WARP, old[1:-1] + self._step, out=new)
            np.minimum(new, old[:-2] + self._skip, out=new)
            np.minimum(new, self._enter, out=new)
            new += change
        costs = costs[:, 2:]
        unfinished = costs[-1] + self._cut_short  # the recording may end before a name has died away
        endings = np.vstack([costs[:-1, self._lasts], np.minimum.reduceat(unfinished, self._firsts)])
        best, placements = endings.min(axis=0), {}
        for chain in best.argsort().tolist():
            if self._owners[chain] not in placements:
                own, end = slice(self._firsts[chain], self._lasts[chain] + 1), int(endings[:, chain].argmin())
                last = int(unfinished[own].argmin()) if end == len(spectra) else own.stop - own.start - 1
                placement = Placement(self._frames[own], costs[:, own], end, last)
                placements[self._owners[chain]] = float(before.sum() + best[chain]), placement
        return placements


def misfit(differences: Spectra) -> Spectra:
    """Of each frame."""
    return np.asarray(np.einsum("...b,...b->...", differences, differences) / differences.shape[-1])
