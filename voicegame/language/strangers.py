"""Which words of a text are the name of somebody who is not at the table yet."""

from collections.abc import Collection, Sequence

from voicegame.first_names import RARE, first_names
from voicegame.language.numbers import NUMBER_WORDS
from voicegame.language.slots import Word

_CAPITALISED_ANYWAY = {"i", "im", "ill", "ive", "id", "ok", "fictionary", "deck", "around", "mod", "god"}
_JOINING = {"and", "here", "please", "too", "not"}


def is_a_name(words: Sequence[Word], at: int, ordinary: Collection[str]) -> bool:
    """By its capital, or by the list of names. One that is also an `ordinary` word, like Will, must end its clause."""
    word = words[at]
    if word.bare in _CAPITALISED_ANYWAY or word.bare in NUMBER_WORDS or word.bare.isdecimal() or word.bare == "'s":
        return False
    if len(word.written) == 1 and word.written.isascii():
        return False
    inner = [each.written[0].isupper() for each in words if not each.opens_sentence]
    if word.written[0].isupper() and not word.opens_sentence and (not all(inner) or len(inner) < 3):
        return True
    listed = first_names().get(word.bare)
    last = at + 1 == len(words) or words[at + 1].opens or words[at + 1].bare in _JOINING
    if word.bare in ordinary:
        return last and listed is not None and listed.rarity < RARE
    uncased = all(each.written == each.written.lower() for each in words)
    return listed is not None or (last and (uncased or word.written[0].isupper()))
