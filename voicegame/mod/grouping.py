"""Which texts are read as one, from the machine's findings and a rotating mod's rulings."""

from itertools import product

from voicegame.game.word import Word
from voicegame.plain import folded

Pair = tuple[int, int]  # of places among the texts, the lower first


def rulings(word: Word, texts: list[str]) -> dict[Pair, bool]:
    """Those that are about two of the `texts`, by their places. The latest comes last."""
    places, found = {folded(text): place for place, text in enumerate(texts)}, dict[Pair, bool]()
    for each in word.comparisons:
        if {folded(each.first), folded(each.second)} <= places.keys():
            first, second = sorted((places[folded(each.first)], places[folded(each.second)]))
            found.pop((first, second), None)
            found[first, second] = each.same
    return found


def grouped(count: int, alike: set[Pair], ruled: dict[Pair, bool]) -> list[list[int]]:
    """Indexes that are read as one, in order, each group led by its lowest.

    A person's rulings chain, and of two that conflict the later holds. The machine's findings yield to them, and do
    not chain: A like B and B like C does not make A like C.
    """
    groups, apart = [[index] for index in range(count)], set[Pair]()
    for pair in [*reversed(ruled), *sorted(alike - ruled.keys())]:
        one, other = (next(group for group in groups if index in group) for index in pair)
        merged = sorted(one + other)
        same = ruled.get(pair, all((merged[0], index) in alike for index in merged[1:]))
        if same and one is not other and apart.isdisjoint(product(merged, repeat=2)):
            groups = [group for group in groups if group not in (one, other)] + [merged]
        elif pair in ruled and not same:
            apart.add(pair)
    return sorted(groups)
