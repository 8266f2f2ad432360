"""All that one newcomer has said of their name, weighed together."""

import math
from collections.abc import Iterable

from voicegame.first_names import first_names
from voicegame.language.heard import Guess, Newcomer
from voicegame.plain import folded

_UNMENTIONED = 0.03  # the belief in a name that one saying did not suggest at all
_REGULAR = 4.0  # times as likely


class Sayings:
    def __init__(self, regulars: Iterable[str]) -> None:
        self._sayings: list[dict[str, Guess]] = []  # by sound
        self._rejected: set[str] = set()  # sounds, so that Kate does not come back as Cate
        self._regulars = {_sound(name): name for name in reversed(list(regulars))}

    def add(self, newcomer: Newcomer) -> None:
        """A name that comes without guesses is beyond doubt."""
        guesses = newcomer.guesses or [Guess(newcomer.name, _sound(newcomer.name), 1.0)] * bool(newcomer.name)
        self._sayings.append({guess.sound: guess for guess in reversed(guesses)})

    def reject(self, guess: Guess) -> None:
        self._rejected.add(guess.sound)

    def belief_in(self, name: str) -> float:
        return next((guess.belief for guess in self._weighed() if folded(guess.name) == folded(name)), 0.0)

    @property
    def best(self) -> Guess | None:
        return max(self._weighed(), key=lambda guess: guess.belief, default=None)

    def _weighed(self) -> list[Guess]:
        """Each is spelt as it last was, or as a regular who sounds the same spells it."""
        latest = {sound: guess for saying in self._sayings for sound, guess in saying.items()}
        odds = {sound: self._odds(sound) for sound in latest if sound not in self._rejected}
        left_over = max((1 - sum(guess.belief for guess in each.values()) for each in self._sayings), default=1.0)
        total = sum(odds.values()) + max(left_over, _UNMENTIONED) * _UNMENTIONED ** (len(self._sayings) - 1)
        return [Guess(self._regulars.get(sound, latest[sound].name), sound, odds[sound] / total) for sound in odds]

    def _odds(self, sound: str) -> float:
        beliefs = (saying[sound].belief if sound in saying else 0.0 for saying in self._sayings)
        return math.prod(belief + _UNMENTIONED for belief in beliefs) * (_REGULAR if sound in self._regulars else 1)


def _sound(name: str) -> str:
    listed = first_names().get(folded(name))
    return listed.sounds[0] if listed else folded(name)
