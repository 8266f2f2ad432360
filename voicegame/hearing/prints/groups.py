"""Which players, alone or together, best explain a sound."""

import math
from collections.abc import Mapping

from voicegame.hearing.prints.spectra import Mixture
from voicegame.hearing.prints.warping import Placement, Templates, misfit

Group = frozenset[str]

_EACH_VOICE = 0.08  # by which one more voice must lower the score, since any template explains a little
_WORTH_GOING_ON = 0.04
_BEAM = 2
_MOST = 4


class Groups:
    """A beam search. A score is the logarithm of the share of the sound that a group leaves unexplained."""

    def __init__(self, mixture: Mixture, everyone: Templates, each: Mapping[str, Templates]) -> None:
        self.mixture, self._everyone, self._each = mixture, everyone, each
        self.whole = float(misfit(mixture.spectra - mixture.floor).sum()) + 1e-6
        self.scores: dict[Group, float] = {}
        self.placements: dict[Group, dict[str, Placement]] = {}
        self._join({}, everyone)
        for size in range(1, min(_MOST, len(each))):
            if not self._grow(size):
                break

    def best(self, size: int) -> list[Group]:
        return sorted((group for group in self.scores if len(group) == size), key=self.scores.__getitem__)

    def score(self, size: int) -> float:
        """Of the best group of at most this size."""
        return min(score for group, score in self.scores.items() if len(group) <= size)

    def fair(self, group: Group) -> float:
        """A score that compares groups of different sizes."""
        return self.scores[group] + _EACH_VOICE * len(group)

    @property
    def likeliest(self) -> Group:
        return min(self.scores, key=self.fair)

    def _grow(self, size: int) -> bool:
        """Add a voice to the best groups of this size. False if that hardly helps."""
        for group in self.best(size)[: _BEAM if size < _MOST - 1 else 1]:
            self._join(self.placements[group], self._everyone)
            if self.score(size) - self.score(size + 1) < _WORTH_GOING_ON:
                return False
        for group in self.best(size + 1)[: _BEAM if size < _MOST - 1 else 0]:
            for name in list(self.placements[group])[:-1]:  # placed before the last was there, and so spread over it
                others = {other: placed for other, placed in self.placements[group].items() if other != name}
                self._join(others, self._each[name])
        return self.score(size) - self.score(size + 1) > _EACH_VOICE

    def _join(self, placed: dict[str, Placement], templates: Templates) -> None:
        explained = self.mixture.floor
        for placement in placed.values():
            explained = placement.over(explained)
        warping = sum(placement.warping for placement in placed.values())
        for name, (left, placement) in templates.place(self.mixture.spectra, explained).items():
            group, score = frozenset([*placed, name]), math.log(max((left + warping) / self.whole, 1e-3))
            if name not in placed and score < self.scores.get(group, math.inf):
                self.scores[group], self.placements[group] = score, placed | {name: placement}
