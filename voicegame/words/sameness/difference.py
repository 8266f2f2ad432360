"""The second look: which words of two definitions answer to each other, and what is left when they have."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations, pairwise, product, zip_longest

from voicegame.language.numbers import NUMBER_WORDS
from voicegame.words.sameness import kinship, thesaurus
from voicegame.words.sameness.gist import ARTICLES, NEGATIONS, PEOPLE, Gist, Term, gist_of
from voicegame.words.sameness.roots import is_gerund, roots, stems
from voicegame.words.tidying import spelling

_NEGATIVE_PREFIXES = ("un", "non", "in", "im", "il", "ir", "dis")
_PREFIXED = re.compile(r"(?:over|under|up|down|in|im|out|ex|pre|post|fore|hind|sub|super|hyper|hypo)(.{3,})")
_OPPOSED_MARKERS = ({"to", "from"}, {"for", "from"}, {"for", "by"}, {"to", "by"}, {"into", "from"}, {"for", "against"})
_OPPOSED_PARTICLES = ({"in", "out"}, {"on", "off"}, {"into", "out"}, {"up", "down"}, {"over", "under"})


@dataclass(frozen=True)
class Difference:
    a: Gist
    b: Gist
    matches: list[tuple[Term, Term]]
    only_a: list[Term]
    only_b: list[Term]

    def mirrored(self) -> "Difference":
        return Difference(self.b, self.a, [(y, x) for x, y in self.matches], self.only_b, self.only_a)

    def is_decisive(self) -> bool:
        """Whether they differ in a way that no likeness elsewhere makes up for."""
        one_way = (_number, _negation, _sort_of_thing)
        either_way = (_opposites, _prepositions, _roles, _voice)
        return any(look(self) or look(self.mirrored()) for look in one_way) or any(look(self) for look in either_way)


def difference(a: Gist, b: Gist) -> Difference:
    a, b = _in_terms_of(a, b), _in_terms_of(b, a)
    matches: list[tuple[Term, Term]] = []
    only_a, only_b = list(a.terms), list(b.terms)
    for answer in (_share_a_root, mean_the_same):  # a word that has its twin cannot also vouch for a synonym
        found = [(x, y) for x, y in product(only_a, only_b) if answer(x, y)]
        only_a = [term for term in only_a if all(term is not x for x, _ in found)]
        only_b = [term for term in only_b if all(term is not y for _, y in found)]
        matches += found
    return Difference(a, b, matches, only_a, only_b)


def _share_a_root(x: Term, y: Term) -> bool:
    return not x.roots.isdisjoint(y.roots)


def mean_the_same(x: Term, y: Term) -> bool:
    return bool(x.meanings & y.meanings) or {x.word, y.word} <= NEGATIONS or {x.word, y.word} <= PEOPLE


def _in_terms_of(gist: Gist, other: Gist) -> Gist:
    """With typos, compounds and negative forms rewritten in the other's words, where that is what they are."""
    typed = dict(gist.corrections)
    words = tuple(
        word if word in other.words else _as_meant(typed.get(word, word), other) or word for word in gist.words
    )
    gist = gist if words == gist.words else gist_of(words)
    terms: list[Term] = []
    for term in gist.terms:
        answered = any(_share_a_root(term, each) or mean_the_same(term, each) for each in other.terms)
        parts = None if answered else next(_in_parts(term.word, other), None)
        if parts and not any(kinship.synonyms(term.word, each.word) for each in other.terms):  # a necktie is a tie
            terms += map(term.recast, parts)
        else:
            terms.append(term)
    return replace(gist, terms=tuple(terms))


def _as_meant(written: str, other: Gist) -> str | None:
    """The word of the other's that this is a misspelling of."""
    if spelling.uses(written) or not written.isalpha():
        return None
    candidates = [word for word in other.words if spelling.is_word(word)]
    if spelling.is_word(written):
        sound = spelling.sound(written)
        return next((word for word in candidates if spelling.uses(word) and spelling.sound(word) == sound), None)
    if any(written == "".join(pair) for pair in pairwise(other.words)):
        return None
    return next((word for word in candidates if any(spelling.could_be(written, stem) for stem in stems(word))), None)


def _in_parts(word: str, other: Gist) -> Iterator[tuple[str, ...]]:
    def theirs(part: str) -> bool:
        meanings = thesaurus.meanings(stems(part))
        return any(stems(part) & term.roots or meanings & term.meanings for term in other.terms)

    yield from (pair for pair in pairwise(other.words) if "".join(pair) in stems(word))
    bases = [word.removeprefix(start) for start in _NEGATIVE_PREFIXES] + [re.sub("less(ly)?$", "", word)]
    negated = any(term.word in NEGATIONS for term in other.terms) and re.match("un(?!der|i)|.*less(ly)?$", word)
    yield from (("not", base) for base in bases if base != word and len(base) > 2 and (theirs(base) or negated))
    for cut in range(3, len(word) - 2):
        start, end = word[:cut], word[cut:]
        if spelling.uses(start) and any(map(spelling.uses, roots(end))) and (theirs(start) or theirs(end)):
            yield start, end


def _number(found: Difference) -> bool:
    words = {term.word for term in found.only_a} - {"one", "first"}
    return any(word in NUMBER_WORDS or any(map(str.isdigit, word)) for word in words)


def _negation(found: Difference) -> bool:
    """One denies what the other says. "Not worth much" against "of little value" is left to be weighed."""
    said = [term for term in found.a.terms if not term.slight or term.word in NEGATIONS]
    return any(
        term.word in NEGATIONS and term in found.only_a and (denied not in found.only_a or not found.only_b)
        for term, denied in zip_longest(said, said[1:])
    )


def _sort_of_thing(found: Difference) -> bool:
    """An action against a thing, or a person against something else."""
    a, b = found.a, found.b
    if b.head is None:
        return False
    theirs = b.words[b.head]
    if a.is_verb:
        return not is_gerund(theirs) and (b.has_article or (b.head > 0 and theirs in a.words[:2]))
    if a.head is None or a.words[a.head] not in PEOPLE:
        return False
    agent = theirs.removesuffix("s").endswith(("er", "or", "ist", "man", "ian", "ant", "ent"))
    known = kinship.kin_of(theirs)
    return not (agent or theirs in PEOPLE or known.person) and (bool(known.senses) or _is_matched(found, b.head))


def _is_matched(found: Difference, place: int) -> bool:
    return any(y.place == place and x.roots & y.roots for x, y in found.matches)


def _opposites(found: Difference) -> bool:
    return any(
        thesaurus.in_contrast(x.meanings, y.meanings) or kinship.opposites(x.word, y.word) or _one_stem(x.word, y.word)
        for x, y in product(found.only_a, found.only_b)
        if not (x.slight or y.slight) or x.place == y.place
    )


def _one_stem(a: str, b: str) -> bool:
    """Whether only a prefix tells them apart: overcooked and undercooked, inhale and exhale."""
    ours, theirs = _PREFIXED.fullmatch(a), _PREFIXED.fullmatch(b)
    return bool(ours and theirs and ours[1] == theirs[1])


def _prepositions(found: Difference) -> bool:
    """A gift for a king or from one; putting a hat on or off."""
    ours, theirs = set(found.a.words) - set(found.b.words), set(found.b.words) - set(found.a.words)
    facing = [*zip(found.a.words, found.b.words, strict=False)]
    for x, y in found.matches:
        facing += [
            (x.marker, y.marker),
            *zip(found.a.words[x.place + 1 :][:1], found.b.words[y.place + 1 :], strict=False),
        ]
        if x.marker in ours and y.marker in theirs and {x.marker, y.marker} in _OPPOSED_MARKERS and x.word == y.word:
            return True
    return any(x in ours and y in theirs and {x, y} in _OPPOSED_PARTICLES for x, y in facing)


def _roles(found: Difference) -> bool:
    """Two words that have changed places: a fish that eats birds, a bird that eats fish."""
    a, b = found.a, found.b
    single = [(x, y) for x, y in found.matches if sum(x is p or y is q for p, q in found.matches) == 1]
    for (x1, y1), (x2, y2) in combinations(sorted(single, key=lambda match: match[0].place), 2):
        if x1.place == x2.place or y1.place == y2.place:
            continue
        if (x1.place, y2.place) == (a.head, b.head) or (x2.place, y1.place) == (a.head, b.head):
            if not (_is_derived(x1, y1) or _is_derived(x2, y2)):
                return True
        elif {x1.marker, x2.marker} in _OPPOSED_MARKERS and (x1.marker, x2.marker) == (y2.marker, y1.marker):
            return True
        elif y1.place > y2.place:
            ours, theirs = a.words[x1.place + 1 : x2.place], b.words[y2.place + 1 : y1.place]
            if ours and _bare(ours) == _bare(theirs) and _bare(ours) not in ([], ["and"], ["or"]):
                return True
    return False


def _is_derived(x: Term, y: Term) -> bool:
    """Whether they are different parts of speech, which moves them about: one who sells fish, a fish seller."""
    if is_gerund(x.word) != is_gerund(y.word):
        return True
    return stems(x.word).isdisjoint(stems(y.word)) and (
        _share_a_root(x, y) or x.word.endswith("er") != y.word.endswith("er")
    )


def _bare(words: tuple[str, ...]) -> list[str]:
    return [min(stems(word), key=lambda stem: (len(stem), stem)) for word in words if word not in ARTICLES]


def _voice(found: Difference) -> bool:
    """One who owes, one who is owed."""
    twins = ((x, y) for x, y in found.matches if stems(x.word) & stems(y.word))
    return any({found.a.is_passive(x), found.b.is_passive(y)} == {True, False} for x, y in twins)
