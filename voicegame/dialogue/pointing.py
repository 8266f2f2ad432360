"""From "the last one", "the one about the horse" and "same as Ben" to a number."""

from dataclasses import replace

from voicegame.game.word import Word
from voicegame.language.embedding import installed_embedder
from voicegame.language.heard import Choice, Heard, Named, Number, Order, Pointed, Unclear, Unsigned
from voicegame.plain import folded
from voicegame.words.sameness.roots import roots
from voicegame.words.wordlists import word_set

_SAYS_NOTHING = word_set(
    "a about again an and be believe can choose could definition do for give go going had has have i id ill im in is "
    "it its just kind lets like me meant my of on one or pick please put read say something sort take that the thing "
    "think to us vote want was what whichever who will with would wrote you"
)
_CLOSE, _CLOSER = 0.3, 0.12  # MiniLM's closeness, and its lead over the next


def placed(heard: Heard, word: Word | None, *, favouring: bool = False) -> Heard:
    """With a plain position for any choice in it. A vote for what cannot be found is unclear."""
    if not isinstance(heard, Pointed | Named | Unsigned | Order) or heard.choice is None:
        return heard
    position = _position(heard.choice, word, favouring) if word else None
    if isinstance(heard, Order):
        return replace(heard, numbers=(position,) if position else (), choice=None)
    if position is None:
        return (Unsigned if isinstance(heard, Unsigned) else Unclear)(start=heard.start, end=heard.end)
    if isinstance(heard, Pointed):
        return Number(position, amends=heard.amends, start=heard.start, end=heard.end)
    return replace(heard, choice=Choice(position))


def _position(choice: Choice, word: Word, favouring: bool) -> int | None:
    count = len(word.slips)
    if choice.like:
        return (word.favourites if favouring else word.votes).get(choice.like)
    if choice.by:
        return next((at for at, slip in enumerate(word.slips, 1) if favouring and choice.by in slip.authors), None)
    if choice.place is None:
        return _described(choice.about, [slip.text for slip in word.slips])
    if choice.place == 0:
        return (count + 1) // 2 if count % 2 else None
    position = choice.place if choice.place > 0 else count + 1 + choice.place
    return position if 1 <= position <= count else None


def _described(description: str, texts: list[str]) -> int | None:
    """The one text that shares the most words with it, or failing that the one that is plainly nearest in meaning."""
    words = [word for word in folded(description).split() if word not in _SAYS_NOTHING]
    theirs = [{root for word in folded(text).split() for root in roots(word)} for text in texts]
    shared = [sum(bool(roots(word) & each) for word in words) for each in theirs]
    leaders = [at for at, count in enumerate(shared) if count == max(shared)]
    if len(leaders) == 1:
        return leaders[0] + 1
    if not (words and leaders and (embedder := installed_embedder())):
        return None
    (best, at), (second, _), *_ = sorted((embedder.closeness(" ".join(words), texts[at]), at) for at in leaders)[::-1]
    return at + 1 if best > max(_CLOSE, second + _CLOSER) else None
