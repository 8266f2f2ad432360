"""How likely it is that the words left over change nothing.

Each left-over word is harmless with a probability that comes from its clues, by logistic weights. Two definitions are
the same only if every such word is harmless, so the probabilities multiply, along with one for the pair as a whole.
scripts/tools/fit_sameness.py writes the weights.
"""

import json
import math
from collections.abc import Iterator
from functools import cache
from importlib.resources import files

from voicegame.language.embedding import Embedder
from voicegame.words import wordnet
from voicegame.words.sameness import kinship, thesaurus
from voicegame.words.sameness.difference import Difference, mean_the_same
from voicegame.words.sameness.gist import PREPOSITIONS, Term
from voicegame.words.sameness.roots import stems
from voicegame.words.tidying import spelling

Clues = dict[str, float]  # each scaled to about 1, since the fit shrinks all weights alike

_TYPICAL = 0.7  # MiniLM's closeness for two definitions on one subject


def method(embedder: Embedder | None) -> str:
    """What there is to go by on this machine. Each has weights of its own."""
    return "+".join(["words", *(["wordnet"] if wordnet.installed() else []), *(["minilm"] if embedder else [])])


def is_convincing(found: Difference, embedder: Embedder | None) -> bool:
    fitted = _weights()[method(embedder)]
    probability = 1.0
    for each in clues(found, embedder):
        probability /= 1 + math.exp(-sum(fitted[name] * value for name, value in each.items()))
        if probability < fitted["threshold"]:
            return False
    return True


@cache
def _weights() -> dict[str, dict[str, float]]:
    fitted: dict[str, dict[str, float]] = json.loads(files(__package__).joinpath("weights.json").read_bytes())
    return fitted


def clues(found: Difference, embedder: Embedder | None) -> Iterator[Clues]:
    """What speaks for and against the pair as a whole, and then each word that has no match."""
    if found.only_a or found.only_b:
        yield _from_the_whole(found, embedder)
    for side in (found, found.mirrored()):
        for term in side.only_a:
            yield (
                _from_wording(term, side)
                | (_from_wordnet(term, side) if wordnet.installed() else {})
                | (_from_embedding(term, side, embedder) if embedder else {})
            )


def _from_the_whole(found: Difference, embedder: Embedder | None) -> Clues:
    a, b = found.a, found.b
    left = len(_weighty(found.only_a)), len(_weighty(found.only_b))
    matched = len({x.place for x, _ in found.matches if not x.slight})
    heads = [x.place == a.head or y.place == b.head for x, y in found.matches]
    return {
        "pair: any": 2,
        "pair: share left over": 2 * sum(left) / (sum(left) + 2 * matched or 1),
        "pair: fewer left over": min(left) / 2,
        "pair: one is a verb": a.is_verb != b.is_verb,
        "pair: one has an article": a.has_article != b.has_article,
        "pair: a head is matched": any(heads),
    } | ({"pair: closeness": 4 * (embedder.closeness(a.text, b.text) - _TYPICAL)} if embedder else {})


def _weighty(terms: list[Term]) -> list[Term]:
    return [term for term in terms if not term.slight]


def _from_wording(term: Term, found: Difference) -> Clues:
    a, rivals = found.a, _weighty(found.only_b)
    matched = {x.place for x, _ in found.matches if not x.slight}
    later = [each.place for each in a.terms if each.place > term.place and not each.slight]
    inflected = len(stems(term.word)) > 1
    linking = term.word in PREPOSITIONS or (inflected and term.place != a.head)
    rare = not spelling.uses(term.word)
    return {
        "any word": 1,
        "slight": term.slight,
        "head": term.place == a.head and not term.slight,
        "first": term.place == a.terms[0].place,
        "preposition": term.word in PREPOSITIONS,
        "links matched words": linking and bool(later) and later[0] in matched and min(matched) < term.place,
        "unpacks a compound": _unpacks_a_compound(term, found),
        "only an addition": not rivals and not term.slight,
        "in another's slot": not term.slight and any(_same_slot(term, rival, found) for rival in found.only_b),
        "echoes a word": any(mean_the_same(term, each) for each in found.b.terms),
        "in a phrase": term.meanings != term.recast(term.word).meanings,
        "both in the thesaurus": bool(term.meanings and rivals) and all(rival.meanings for rival in rivals),
        "looks misspelt": any(
            (rare or not spelling.uses(rival.word)) and spelling.could_be(term.word, rival.word) for rival in rivals
        ),
        "share matched": len(matched) / max(len(_weighty(list(a.terms))), 1),
        "nothing matched": not matched,
        "words left over": math.log(len(found.only_a) + len(found.only_b)),
    }


def _unpacks_a_compound(term: Term, found: Difference) -> bool:
    """Like "sung" in "a song sung at funerals", against "a funeral song"."""
    before = [y.place for x, y in found.matches if x.place < term.place]
    after = [y.place for x, y in found.matches if x.place > term.place]
    return any(0 < first - second <= 2 for first in before for second in after)


def _same_slot(ours: Term, theirs: Term, found: Difference) -> bool:
    a, b = found.a.words, found.b.words
    before = a[: ours.place][-1:], b[: theirs.place][-1:]
    return (before[0] == before[1] or {*before[0], *before[1]} == {"a", "an"}) and (
        a[ours.place + 1 :][:1] == b[theirs.place + 1 :][:1]
    )


def _from_wordnet(term: Term, found: Difference) -> Clues:
    word, rivals = term.word, [rival.word for rival in _weighty(found.only_b)]
    shared = [each.word for each in found.b.terms if each not in found.only_b and not each.slight]
    synonym = any(kinship.synonyms(word, rival.word) for rival in found.only_b)
    return {
        "synonym": synonym,
        "neighbour": not synonym and any(kinship.neighbours(word, rival) for rival in rivals),
        "only ever a noun": {part for part, _ in kinship.kin_of(word).senses} == {"n"},
        "defines a rival": any(kinship.defines(word, rival) for rival in rivals),
        "defined by a rival": any(kinship.defines(rival, word) for rival in rivals),
        "defines a rival loosely": any(term.meanings & thesaurus.meanings(kinship.kin_of(r).gloss) for r in rivals),
        "implied": any(kinship.defines(word, each) or kinship.synonyms(word, each) for each in shared),
        "implies": any(kinship.defines(each, word) for each in shared),
    }


def _from_embedding(term: Term, found: Difference, embedder: Embedder) -> Clues:
    """A word that changes nothing is as much at home in the other definition as in its own."""
    ours, theirs = found.a.text, found.b.text
    whole = embedder.closeness(ours, theirs)
    without = " ".join(word for place, word in enumerate(found.a.words) if place != term.place)
    return {
        "closeness of the whole": 2 * (whole - _TYPICAL),
        "closer to its own": 4 * (embedder.closeness(term.word, ours) - embedder.closeness(term.word, theirs)),
        "closer without it": 10 * (embedder.closeness(without, theirs) - whole),
    }
