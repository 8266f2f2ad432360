"""From text to what was meant, spoken or typed: by the moment's phrases if it is one, and otherwise by its meaning."""

import math
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from voicegame.game.player import Player
from voicegame.language import meanings, phrases
from voicegame.language.classifier import classifier
from voicegame.language.heard import MEETING, Command, Expect, Heard, Newcomer, Order, Unclear
from voicegame.language.meanings import Meaning
from voicegame.language.plausibility import bigrams
from voicegame.language.slots import Parsed, parse
from voicegame.language.strangers import is_a_name
from voicegame.plain import folded

LONGEST = 200  # characters; nobody asks for anything at greater length

# Odds of an intent at a moment, against those that it has among the examples.
_ASKED_FOR, _OUT_OF_PLACE, _TALK_ONCE_HAILED = 3.0, 0.2, 0.3
_PLAUSIBILITY = 0.2  # its weight beside the recogniser's own scores
SURE = 0.6  # the belief on which to act
_HAIL = re.compile(r"^\W*(?:(?:(?:hey|hi|hello|ok|okay|oi|yo)\W+)+mod\b|mod\s*(?:[,:!?]|$))\W*", re.IGNORECASE)


@dataclass(frozen=True)
class Reading:
    meaning: Meaning  # the likeliest but for talk, if there is any
    belief: float
    talk: float  # the belief that nothing was asked of the mod
    hailed: bool = False

    def heard(self, sure: float = SURE) -> list[Heard]:
        """Empty for talk and in doubt, but a hail is always answered."""
        understood = list(self.meaning) if self.belief > sure else []
        if not self.hailed:
            return understood
        if not understood or type(understood[0]) is Unclear:
            understood = [Order(Command.UNKNOWN)]
        return [replace(each, hailed=True) if isinstance(each, Order) else each for each in understood]


def understand(text: str, expect: Expect, players: Sequence[Player]) -> list[Heard]:
    return read({text: 1.0}, expect, players).heard()


def read(wordings: Mapping[str, float], expect: Expect, players: Sequence[Player], *, hailed: bool = False) -> Reading:
    """`wordings` are what may have been said, with their shares of the belief."""
    wordings = _reweighed(wordings, expect, players) if len(wordings) > 1 else wordings
    hailed = hailed or sum(share for text, share in wordings.items() if _HAIL.match(text)) > 0.5
    beliefs: dict[Meaning, float] = defaultdict(float)
    for text, share in wordings.items():
        for meaning, belief in _beliefs(_HAIL.sub("", text), expect, tuple(players), hailed).items():
            beliefs[meaning] += share * belief
    talk = beliefs.pop((), 0.0)
    # Kate, Cate and Cade are one introduction. Which name it was is for the sound to settle.
    if spellings := [meaning for meaning in beliefs if len(meaning) == 1 and isinstance(meaning[0], Newcomer)]:
        likeliest = max(spellings, key=lambda meaning: beliefs[meaning])
        beliefs[likeliest] = sum(beliefs[meaning] for meaning in spellings)
    best = max(beliefs, key=lambda meaning: beliefs[meaning], default=())
    return Reading(best, beliefs.get(best, 0.0), talk, hailed)


def parsed(text: str, expect: Expect, players: Sequence[Player]) -> Parsed:
    names = {folded(way): player.name for player in players for way in (player.name, player.spoken, player.call) if way}
    stranger = partial(is_a_name, ordinary=classifier().ordinary_words) if expect in MEETING else None
    return parse(text, names, stranger)


def _reweighed(wordings: Mapping[str, float], expect: Expect, players: Sequence[Player]) -> dict[str, float]:
    """Whisper knows English, but not what is said at this game: "go over the rules", not "the rails"."""
    logs = {text: bigrams().log_probability(parsed(_HAIL.sub("", text), expect, players), players) for text in wordings}
    odds = {text: share * math.exp(_PLAUSIBILITY * logs[text]) for text, share in wordings.items()}
    return {text: odds[text] / sum(odds.values()) for text in sorted(odds, key=lambda text: -odds[text])}


def _beliefs(text: str, expect: Expect, players: tuple[Player, ...], hailed: bool) -> dict[Meaning, float]:
    if hailed and not folded(text):
        return {(Order(Command.HAIL),): 1.0}
    if phrase := phrases.look_up(text, expect, players):
        return {phrase: 1.0}
    if not folded(text) or len(text) > LONGEST:
        return {(): 1.0}
    said = parsed(text, expect, players)
    odds: dict[Meaning, float] = defaultdict(float)
    # The likeliest comes first, since it lends its manner to those that mean the same.
    for intent, belief in sorted(classifier().beliefs(said.tokens).items(), key=lambda pair: -pair[1]):
        meaning = meanings.meaning(intent, said, text, expect, hailed=hailed)
        if meaning and meanings.beyond_the_table(meaning[0], len(players)):
            meaning = None
        belief *= _ASKED_FOR if intent in meanings.asked_for(expect) else 1
        belief *= _OUT_OF_PLACE if meaning is None else _TALK_ONCE_HAILED if hailed and not meaning else 1
        odds[meaning or ()] += belief
    total = sum(odds.values())
    return {meaning: each / total for meaning, each in odds.items()}
