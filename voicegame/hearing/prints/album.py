"""The takes that have been learnt, and the prints that are made of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from voicegame.hearing.prints.spectra import Spectra, alone
from voicegame.hearing.prints.warping import Placement, Templates, misfit

_MOST_TAKES = 5
_SHORTEST, _LONGEST = 6, 100  # frames
_AGREE = 0.38  # the share of one take that another of the same name may leave unexplained


@dataclass(frozen=True, eq=False)
class _Take:
    owner: str
    spectra: Spectra


class Album:
    """A print is the mean of those of a player's takes that agree. So one bad take is outvoted, or stands apart."""

    def __init__(self) -> None:
        self.prints: dict[str, list[Spectra]] = {}  # more than one only while the takes disagree
        self._takes: list[_Take] = []
        self._unlike: dict[tuple[_Take, _Take], float] = {}

    def learn(self, owner: str, spectra: Spectra) -> bool:
        """False if it is too short or too long for a name."""
        if not _SHORTEST <= len(spectra) <= _LONGEST:
            return False
        new = _Take(owner, spectra)
        self._takes.append(new)
        by_number = {str(number): [take.spectra] for number, take in enumerate(self._takes)}
        for number, (share, _) in _fitted(spectra, by_number).items():
            self._unlike[new, self._takes[int(number)]] = self._unlike[self._takes[int(number)], new] = share
        if len(own := self._takes_of(owner)) > _MOST_TAKES:
            self._drop(self._by_typicality(own)[-1])
        self.prints = {name: prints for name in {take.owner for take in self._takes} if (prints := self._prints(name))}
        return True

    def forget(self, owner: str) -> None:
        for take in self._takes_of(owner):
            self._drop(take)
        self.prints = {name: prints for name, prints in self.prints.items() if name != owner}

    def _drop(self, take: _Take) -> None:
        self._takes.remove(take)
        self._unlike = {pair: share for pair, share in self._unlike.items() if take not in pair}

    def _takes_of(self, owner: str) -> list[_Take]:
        return [take for take in self._takes if take.owner == owner]

    def _by_typicality(self, takes: Sequence[_Take]) -> list[_Take]:
        return sorted(takes, key=lambda take: sum(self._unlike[take, other] for other in takes))

    def _prints(self, owner: str) -> list[Spectra]:
        takes, clusters = self._by_typicality([each for each in self._takes_of(owner) if not self._strays(each)]), []
        while takes:
            clusters.append([take for take in takes if take is takes[0] or self._unlike[takes[0], take] < _AGREE])
            takes = [take for take in takes if take not in clusters[-1]]
        largest = max(map(len, clusters), default=0)
        return [_mean(tuple(cluster)) for cluster in clusters if len(cluster) == largest][:2]

    def _strays(self, take: _Take) -> bool:
        """It is somebody else's voice, filed under the wrong name."""
        nearest = min(
            (each for each in self._takes if each is not take), key=lambda each: self._unlike[take, each], default=take
        )
        at_home = any(self._unlike[take, own] < _AGREE for own in self._takes_of(take.owner) if own is not take)
        if nearest.owner == take.owner or self._unlike[take, nearest] > _AGREE or at_home:
            return False
        return any(self._unlike[nearest, own] < _AGREE for own in self._takes_of(nearest.owner) if own is not nearest)


def _fitted(take: Spectra, others: dict[str, list[Spectra]]) -> dict[str, tuple[float, Placement]]:
    """The share of a take that each of the others leaves unexplained."""
    mixture = alone(take)
    whole = float(misfit(mixture.spectra - mixture.floor).sum()) + 1e-6
    placed = Templates(others, decibels=(0,)).place(mixture.spectra, mixture.floor)
    return {name: (left / whole, placement) for name, (left, placement) in placed.items()}


@lru_cache(maxsize=32)
def _mean(cluster: tuple[_Take, ...]) -> Spectra:
    """With all of them warped to the first."""
    takes = [take.spectra for take in cluster]
    placed = _fitted(takes[0], {str(number): [take] for number, take in enumerate(takes)})
    silence = np.zeros_like(alone(takes[0]).spectra)
    warped = np.array([placement.over(silence) for _, placement in placed.values()])
    voices = warped.any(axis=2).sum(axis=0)
    kept = voices >= len(takes) / 2
    return np.asarray(warped.sum(axis=0)[kept] / voices[kept, None], np.float32)
