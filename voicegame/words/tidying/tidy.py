"""A definition as it is read out, whoever wrote it and however it arrived."""

from functools import partial

from voicegame.words.tidying.articles import lost_article
from voicegame.words.tidying.infinitives import as_infinitive
from voicegame.words.tidying.lexicon import words_of
from voicegame.words.tidying.senses import senses_of
from voicegame.words.tidying.steps import Change, Draft, Rule
from voicegame.words.tidying.strays import without_stray_ending, without_stray_sentence
from voicegame.words.tidying.styling import style

_MOST_PASSES = 10


def tidy(text: str, word: str = "", part: str = "") -> str:
    """A definition of `word` in the one style: empty if nothing sayable is left, and the same if tidied again.

    `part` is the word's part of speech, or "" where the deck does not say.
    """
    return tidied(text, word, part).text


def tidied(text: str, word: str = "", part: str = "") -> Draft:
    """The same, with each change that was made and the name of the rule that made it."""
    senses = senses_of(text)
    each = [_one_sense(sense, word, part) for sense in senses]
    if len(each) == 1:
        return each[0]
    draft = _one_sense(", or ".join(sense.text for sense in each if sense.text), word, part)
    draft.changes[:0] = [Change("list number", text, " ".join(senses)), *(made for one in each for made in one.changes)]
    return draft


def _one_sense(text: str, word: str, part: str) -> Draft:
    draft = Draft(text)
    draft.follow([Rule("stray ending", partial(without_stray_sentence, part=part))])
    style(draft, word)
    stray = Rule("stray ending", partial(without_stray_ending, part=part))
    opening = Rule("opening", partial(_with_its_opening, part=part))
    for _ in range(_MOST_PASSES):  # styling may find more to do once a stray has gone: "a hat or something, huh"
        if not (draft.follow([stray]) or draft.follow([opening])):
            break
        style(draft, word)
    return draft


def _with_its_opening(text: str, part: str) -> str:
    words = words_of(text)
    if words and part in ("noun", "") and (article := lost_article(words, surely_a_noun=bool(part))):
        return f"{article} {text}"
    if words and part in ("verb", "") and (verb := as_infinitive(words, surely_a_verb=bool(part))) != words:
        return " ".join(verb).replace(" ,", ",")
    return text
