"""One word's points."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from voicegame.game.rules import Rules


@dataclass(frozen=True)
class Slip:
    """One definition as it is read. A fake without authors is a house bluff; authors of the real one matched it."""

    text: str
    authors: tuple[str, ...] = ()
    real: bool = False


def voters_for(position: int, votes: Mapping[str, int | None]) -> tuple[str, ...]:
    return tuple(voter for voter, choice in votes.items() if choice == position)


def fooled(authors: Collection[str], voters: Iterable[str]) -> tuple[str, ...]:
    """Nobody is fooled by their own fake."""
    return tuple(voter for voter in voters if voter not in authors)


def bluffs(slips: Sequence[Slip], votes: Mapping[str, int | None]) -> Iterator[tuple[Slip, int]]:
    """Each fake of a player's that fooled somebody, with how many."""
    for position, slip in enumerate(slips, 1):
        if slip.authors and not slip.real and (victims := fooled(slip.authors, voters_for(position, votes))):
            yield slip, len(victims)


def may_favour(name: str, slip: Slip) -> bool:
    return not slip.real and name not in slip.authors


def most_favoured(slips: Sequence[Slip], favourites: Mapping[str, int | None]) -> list[int]:
    """The positions of the fakes that were named most. Only one that stands alone scores."""
    named = Counter(at for name, at in favourites.items() if at and may_favour(name, slips[at - 1]))
    return sorted(position for position, times in named.items() if times == max(named.values()))


def word_points(
    rules: Rules, players: Iterable[str], slips: Sequence[Slip], votes: Mapping[str, int | None]
) -> dict[str, int]:
    """Every player's points. Votes are positions from 1, or None for an abstention."""
    points = dict.fromkeys(players, 0)
    for position, slip in enumerate(slips, 1):
        voters = voters_for(position, votes)
        if slip.real:
            for voter in voters:
                points[voter] += rules.truth_points
            continue
        for author in slip.authors:
            victims = len(fooled([author], voters))
            points[author] += victims if len(slip.authors) == 1 else min(victims, 1)
    return points
