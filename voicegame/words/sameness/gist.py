"""A definition taken apart into the words that carry its meaning, and the job that each does."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product

from voicegame.plain import folded
from voicegame.words.sameness import thesaurus
from voicegame.words.sameness.roots import is_gerund, roots, stems
from voicegame.words.tidying import spelling
from voicegame.words.tidying.styling import styled
from voicegame.words.wordlists import word_set

_BE = word_set("is are was were be been being")
_RELATIVES = word_set("who that which where when whose whos thats while because so if")
ARTICLES = word_set("a an the your their his her its ones someones somebodys my our")
PREPOSITIONS = word_set(
    "of for to from by with in into on onto at as about through during among before after under over above below "
    "beneath behind between around inside outside near beside along against without like than towards toward across"
)
NEGATIONS = word_set(
    "not no never without non cannot cant dont doesnt didnt isnt arent wasnt wont hasnt havent couldnt nobody "
    "nothing none neither nor lack lacks lacking unable inability incapable fail fails failing refuse refuses "
    "refusing"
)
PEOPLE = word_set("person someone somebody people anyone individual persons")
_KINDS = word_set("kind type sort variety species form breed style piece bit patch part")
_DOINGS = word_set("act action state art practice process habit custom")
_EMPTY = (
    _BE
    | _RELATIVES
    | ARTICLES
    | word_set(
        "of for to from by with in into on onto at as about and or but it they them you he she him we this these "
        "those there has have had having do does did doing done will would could may might must should youre theyre "
        "youve what how than then such any some each yourself oneself themselves itself himself herself something "
        "thing things stuff object item items use used uses using kind type sort way manner very really quite rather "
        "just also so usually especially typically particularly generally ever yet still own relating related s"
    )
)
# Words that one wording of an idea has and the next does without.
_SLIGHT = PEOPLE | word_set(
    "up down out off over away back around along through across during among upon together all other others another "
    "make get go put take give come keep let become cause find found hold wear play perform happen call know involve "
    "form bit piece part area place spot somewhere act action state art practice process habit quality feeling feel "
    "extremely highly completely totally can able lot much like look shape one variety species style breed special "
    "certain particular traditional word term name tool device instrument gadget implement utensil help try tend "
    "tendency person purpose order time set amount general various living designed meant often everything anything "
    "else elses popular commonly mainly mostly pace bring contain consist attach locate situate serve provide occur "
    "characterized resemble only unusually unit say affect"
)
_ADVERBS = word_set("late early only up out")
_LONGEST_PHRASE = 4


@dataclass(frozen=True, slots=True)
class Term:
    word: str
    place: int  # among the words of the definition
    meanings: frozenset[thesaurus.Meaning]  # its own, and those of any phrase that it is in
    marker: str  # the preposition that governs it

    @property
    def roots(self) -> frozenset[str]:
        return roots(self.word)

    @property
    def slight(self) -> bool:
        return not _SLIGHT.isdisjoint(stems(self.word))

    def recast(self, word: str) -> "Term":
        return replace(self, word=word, meanings=thesaurus.meanings(roots(word)))


@dataclass(frozen=True, slots=True)
class Gist:
    words: tuple[str, ...]
    terms: tuple[Term, ...]
    head: int | None  # the place of the noun that says what sort of thing this is
    corrections: tuple[tuple[str, str], ...] = ()  # words that tidying guessed at, each with what was typed

    @property
    def text(self) -> str:
        return " ".join(self.words)

    @property
    def is_verb(self) -> bool:
        return self.words[0] == "to" and self.words[1:3] != ("do", "with")

    @property
    def has_article(self) -> bool:
        return self.words[0] in ("a", "an", "the", "someone", "somebody")

    def is_passive(self, term: Term) -> bool | None:
        """Whether the thing defined has this done to it, or does it. None if the term is not its verb."""
        before = [word for word in self.words[: term.place] if word not in ("always", "often", "has")]
        if len(before) > 1 and before[-1] in _BE and before[-2] in ("who", "that", "to", "of"):
            return True if _is_participle(term.word) else None
        acts = before and (before[-1] in ("who", "that", "to") or (before[-1] == "of" and is_gerund(term.word)))
        return False if acts else None


def gist_of(words: tuple[str, ...]) -> Gist:
    phrases = _phrase_meanings(words)
    terms, marker = [], ""
    for place, word in enumerate(words):
        if word not in _EMPTY:
            terms.append(Term(word, place, _own_meanings(word) | phrases[place], marker))
        if word in PREPOSITIONS or word in _RELATIVES:
            marker = word if word in PREPOSITIONS and place else ""
    return Gist(words, tuple(terms), _head(words))


@lru_cache(maxsize=256)
def read(text: str) -> Gist:
    guessed = ((spelling.corrected(typed), typed) for typed in folded(text).split())
    return replace(gist_of(_words(styled(text))), corrections=tuple(pair for pair in guessed if pair[0] != pair[1]))


def _words(text: str) -> tuple[str, ...]:
    unhyphenated = re.sub(r"(?<!\w)(\w+)-free\b", r"without \1", text)
    words = f" {folded(unhyphenated)}".replace(" one who ", " someone who ").replace(" no one ", " nobody ")
    words = re.sub(r" between (\w+ )?two ", " between ", re.sub(r" can(?:t|not) stand ", " hates ", words))
    return tuple(words.split())


def _own_meanings(word: str) -> frozenset[thesaurus.Meaning]:
    return thesaurus.meanings(roots(word))


def _phrase_meanings(words: tuple[str, ...]) -> list[frozenset[thesaurus.Meaning]]:
    found = [frozenset[thesaurus.Meaning]() for _ in words]
    for start, length in product(range(len(words)), range(2, _LONGEST_PHRASE + 1)):
        places = range(start, min(start + length, len(words)))
        if len(places) == length:
            meanings = thesaurus.meanings(map(" ".join, product(*(stems(words[place]) for place in places))))
            for place in places:
                found[place] |= meanings
    return found


def _is_participle(word: str) -> bool:
    return len(stems(word)) > 1 and not word.endswith(("s", "ing"))


def _head(words: tuple[str, ...]) -> int | None:
    """The last word of the opening noun phrase, looking past "a kind of"."""
    if not words or is_gerund(words[0]) or words[0] == "to":
        return None
    head = None
    for place, word in enumerate(words):
        if word == "of" and head is not None and words[head] in _DOINGS:
            return None
        if word == "of" and head is not None and words[head] in _KINDS:
            head = None
        elif head is None and word in ARTICLES:
            continue
        elif word in PREPOSITIONS | _RELATIVES | ARTICLES | _BE | {"you"} or (
            head is not None and _opens_a_clause(words, place)
        ):
            break
        else:
            head = place
            if word in PEOPLE or word == "something":
                break
    return head


def _opens_a_clause(words: tuple[str, ...], place: int) -> bool:
    word, following = words[place], words[place + 1 : place + 2]
    verbal = _is_participle(word) or word in ("full", "afraid") or is_gerund(word)
    return verbal and bool(following) and following[0] in PREPOSITIONS | ARTICLES | _ADVERBS
