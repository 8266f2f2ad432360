"""Whether two definitions mean the same. In doubt they do not, since a wrong merge robs a player."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations

from voicegame.language.embedding import installed_embedder
from voicegame.language.entailment import installed_reasoner
from voicegame.words.sameness import weighing
from voicegame.words.sameness.pairing import Wordings, wordings_of

_LONGEST = 400  # characters; longer texts are the same only if they are equal
_CLOSE = 0.4  # MiniLM's closeness, below which a pair is not worth DeBERTa's time
_MOST_IN_VAIN = 12  # pairs of one reading that DeBERTa may find different: a table can write on one subject
_WORDINGS_WEIGHED = 2


def warm_up() -> None:
    """Load now what the first comparison would otherwise wait for."""
    same_definition("a small boat for catching eels", "an eel fisherman's boat")


def same_pairs(texts: Sequence[str]) -> set[tuple[int, int]]:
    """The places (i, j), i < j, of every two texts that mean the same. The closest are weighed first."""
    looks = {(i, j): first_look(texts[i], texts[j]) for i, j in combinations(range(len(texts)), 2)}
    same = {places for places, look in looks.items() if look is True}
    in_vain = 0
    for pair in _closest_first(looks.values()):
        if _weighed(pair):
            same |= {places for places, look in looks.items() if look == pair}
        elif (in_vain := in_vain + 1) == _MOST_IN_VAIN:
            break
    return same


def same_as_any(text: str, wordings: Iterable[str]) -> bool:
    """Whether it means what they all do. Only the closest are weighed: each costs time, and is a chance to err."""
    looks = [first_look(text, wording) for wording in wordings]
    return True in looks or any(map(_weighed, _closest_first(looks)[:_WORDINGS_WEIGHED]))


def same_definition(a: str, b: str) -> bool:
    look = first_look(a, b)
    return look if isinstance(look, bool) else _weighed(look)


def first_look(a: str, b: str) -> bool | Wordings:
    """The verdict where it is plain, or else the wordings that have to be weighed."""
    if a == b or max(len(a), len(b)) > _LONGEST:
        return a == b
    pair = wordings_of(a, b)
    if pair.are_alike:
        return True
    return pair if pair.are_readable and not pair.one_says_far_more and closeness(pair) >= _CLOSE else False


def closeness(pair: Wordings) -> float:
    embedder = installed_embedder()
    return embedder.closeness(*pair.texts) if embedder else 0


def _closest_first(looks: Iterable[bool | Wordings]) -> list[Wordings]:
    doubtful = {look for look in looks if isinstance(look, Wordings)}
    return sorted(doubtful, key=lambda pair: (-closeness(pair), pair.texts))


@lru_cache(maxsize=1024)
def _weighed(pair: Wordings) -> bool:
    reasoner = installed_reasoner()
    return reasoner is not None and weighing.is_convincing(pair, closeness(pair), reasoner)
