"""Whether two definitions mean the same. In doubt they do not, since a wrong merge robs a player."""

from collections.abc import Sequence
from itertools import combinations

from voicegame.language.embedding import Embedder, installed_embedder
from voicegame.words.sameness import weighing
from voicegame.words.sameness.difference import Difference, difference
from voicegame.words.sameness.gist import read

LONGEST = 400  # characters; longer texts are the same only if they are equal
_CLOSE = 0.4  # MiniLM's closeness


def warm_up() -> None:
    """Load now what the first comparison would otherwise wait for."""
    same_definition("a small boat for eels", "a little ship for herring")


def same_pairs(texts: Sequence[str]) -> set[tuple[int, int]]:
    """The places (i, j), i < j, of every two texts that mean the same."""
    return {(i, j) for i, j in combinations(range(len(texts)), 2) if same_definition(texts[i], texts[j])}


def same_definition(a: str, b: str) -> bool:
    return judge(a, b, installed_embedder())


def judge(a: str, b: str, embedder: Embedder | None) -> bool:
    verdict = first_look(a, b, embedder)
    return verdict if isinstance(verdict, bool) else weighing.is_convincing(verdict, embedder)


def first_look(a: str, b: str, embedder: Embedder | None) -> bool | Difference:
    """The verdict where it is plain, or else the difference that has to be weighed."""
    if a == b or max(len(a), len(b)) > LONGEST:
        return a == b
    ours, theirs = sorted((read(a), read(b)), key=lambda gist: gist.words)  # so that the order given cannot matter
    if "".join(ours.words) == "".join(theirs.words):
        return bool(ours.words)
    if not (ours.terms and theirs.terms):
        return False
    found = difference(ours, theirs)
    if sum(not (x.slight and y.slight) for x, y in found.matches) < _enough_matches(found, embedder):
        return False
    return False if found.is_decisive() else found


def _enough_matches(found: Difference, embedder: Embedder | None) -> float:
    """Definitions that MiniLM finds close need share no word. Others must match in a good part of theirs."""
    if embedder and embedder.closeness(found.a.text, found.b.text) >= _CLOSE:
        return 0
    return max(1, sum(not term.slight for term in found.only_a + found.only_b) / 4)
