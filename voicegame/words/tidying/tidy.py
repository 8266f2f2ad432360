"""A definition as it is read out, whoever wrote it and however it arrived."""

from voicegame.words.tidying.articles import lost_article
from voicegame.words.tidying.infinitives import as_infinitive
from voicegame.words.tidying.lexicon import words_of
from voicegame.words.tidying.strays import without_stray_ending, without_stray_sentence
from voicegame.words.tidying.styling import styled

_MOST_PASSES = 10


def tidy(text: str, word: str = "", part: str = "") -> str:
    """A definition of `word` in the one style: empty if nothing sayable is left, and the same if tidied again.

    `part` is the word's part of speech, or "" where the deck does not say.
    """
    text = styled(without_stray_sentence(text), word)
    for _ in range(_MOST_PASSES):  # styling may find more to do once a stray has gone: "a hat or something, huh"
        whole = without_stray_ending(text)
        mended = _with_its_opening(text, part) if whole == text else whole
        if mended == text:
            break
        text = styled(mended, word)
    return text


def _with_its_opening(text: str, part: str) -> str:
    words = words_of(text)
    if words and part in ("noun", "") and (article := lost_article(words, surely_a_noun=bool(part))):
        return f"{article} {text}"
    if words and part in ("verb", "") and (verb := as_infinitive(words, surely_a_verb=bool(part))) != words:
        return " ".join(verb).replace(" ,", ",")
    return text
