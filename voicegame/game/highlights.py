"""What a good host would notice once a word is scored. Each is to somebody's credit, and none is about losing."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from itertools import takewhile

from voicegame.game.scoring import fooled, voters_for
from voicegame.game.state import Game
from voicegame.game.word import Word

_A_STREAK = 3  # truths


class Feat(Enum):
    LEAD = auto()
    FIRST_POINT = auto()
    STREAK = auto()
    SAME_VICTIM = auto()  # its names are the author's and then the victim's


@dataclass(frozen=True)
class Highlight:
    feat: Feat
    names: tuple[str, ...]
    times: int = 1


def highlights(game: Game, word: Word) -> Iterator[Highlight]:
    """The weightiest first. `word` is the latest to be scored."""
    earlier = [each for each in game.scored if each is not word]
    if not earlier:
        return
    before, voters = game.scores_without([word]), game.voters(word)
    leader, *level = game.leaders or [""]
    behind = any(before[name] >= before.get(leader, 0) for name in game.present if name != leader)
    if behind and not level and not game.decided:  # the winner is named with a fanfare of their own
        yield Highlight(Feat.LEAD, (leader,))
    waited = (name for name in voters if any(name in each.votes for each in earlier))
    if first := tuple(name for name in waited if game.scores[name] > before[name] == 0):
        yield Highlight(Feat.FIRST_POINT, first)
    runs = {name: _truths_running(name, [*earlier, word]) for name in voters if name in word.votes}
    if (longest := max(runs.values(), default=0)) >= _A_STREAK:
        yield Highlight(Feat.STREAK, tuple(name for name, run in runs.items() if run == longest), longest)
    history = Counter(pair for each in earlier for pair in _deceptions(each))
    if again := [pair for pair in _deceptions(word) if history[pair] and set(pair) <= set(voters)]:
        pair = max(again, key=history.__getitem__)
        yield Highlight(Feat.SAME_VICTIM, pair, history[pair] + 1)


def _truths_running(name: str, words: list[Word]) -> int:
    """A word that they sat out, as its mod or away, breaks no run."""
    found = (word.as_ruled()[1][name] == word.truth for word in reversed(words) if name in word.votes)
    return len(list(takewhile(bool, found)))


def _deceptions(word: Word) -> Iterator[tuple[str, str]]:
    slips, votes = word.as_ruled()
    for position, slip in enumerate(slips, 1):
        victims = () if slip.real else fooled(slip.authors, voters_for(position, votes))
        yield from ((author, victim) for author in slip.authors for victim in victims)
