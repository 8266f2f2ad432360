"""Whether a speaker who has paused is plainly in the middle of a definition."""

from voicegame.words.tidying.styling import styled
from voicegame.words.wordlists import word_set

_NEVER_LAST = word_set("a an the and or but of for by to who that which is very more")


def unfinished(text: str, part: str = "") -> bool:
    words = styled(text).split()
    return not words or words[-1] in _NEVER_LAST
