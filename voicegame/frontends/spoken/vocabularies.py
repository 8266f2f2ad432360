"""The mod's phrases and the players' names, in the listener's terms."""

from functools import cache, lru_cache

from voicegame.game.player import Player
from voicegame.hearing.phonetics.pronouncing import name_sounds
from voicegame.hearing.vocabulary import Name, Vocabulary, word_list
from voicegame.language import phrases
from voicegame.language.heard import Expect, Heard, Named, Newcomer, Number, Order

_INTRODUCTIONS = ("um", "hi", "hello", "i'm", "i am", "my name is", "my name's", "it's", "this is")
_TRAILERS = ("please",)
_LETTERS = {
    "a": "EY", "b": "B IY", "c": "S IY", "d": "D IY", "e": "IY", "f": "EH F", "g": "JH IY", "h": "EY CH,HH EY CH",
    "i": "AY", "j": "JH EY", "k": "K EY", "l": "EH L", "m": "EH M", "n": "EH N", "o": "OW", "p": "P IY", "q": "K Y UW",
    "r": "AA R,AA", "s": "EH S", "t": "T IY", "u": "Y UW", "v": "V IY", "w": "D AH B AH L Y UW", "x": "EH K S",
    "y": "W AY", "z": "Z IY,Z EH D",
}  # fmt: skip


def sounds(player: Player) -> tuple[str, ...]:
    """Every way in which this player's vote may sound."""
    return tuple(dict.fromkeys(name_sounds(player.call or player.spoken) + player.heard_as))


@cache
def first_names() -> dict[str, str]:
    return {name.lower(): name for name in word_list("first_names")}


@lru_cache(maxsize=32)
def vocabulary_for(expect: Expect, players: tuple[Player, ...]) -> Vocabulary | None:
    """Its phrases' meanings are what the mod will be told that it heard."""
    if expect is Expect.NOTHING:
        return None
    if expect is Expect.SPELLING:
        letters = {letter: Name(letter, tuple(ways.split(","))) for letter, ways in _LETTERS.items()}
        return Vocabulary(
            {letter: Newcomer(letter) for letter in letters},
            run=tuple(letters),
            names=letters,
            forced=True,
            pause=1.8,
            longest=25,
        )
    # Each player goes under one made-up word, so that no name is taken for a word that is spelt like it.
    seats = {f"seat{seat}": player for seat, player in enumerate(players) if sounds(player)}
    meanings = dict(phrases.vocabulary(expect, tuple(Player(player.name, call=seat) for seat, player in seats.items())))
    names = {seat: Name(player.call or player.spoken, sounds(player)) for seat, player in seats.items()}
    if expect is Expect.NEWCOMER:
        strangers = {word: Newcomer(name) for word, name in first_names().items()}
        return Vocabulary(
            strangers | meanings, frozenset(meanings), hesitations=_INTRODUCTIONS, names=names, forced=True
        )
    return Vocabulary(
        meanings,
        answers=frozenset(text for text, meaning in meanings.items() if not isinstance(meaning, Order)),
        run=tuple(text for text, meaning in meanings.items() if isinstance(meaning, Named)),
        hesitations=tuple(word for word in phrases.HESITATIONS if word not in _TRAILERS),
        names=names,
        rare=frozenset(text for text, meaning in meanings.items() if _beyond_the_table(meaning, len(players))),
        pause=2.0 if expect is Expect.DICTATION else 0.0,
        trailers=_TRAILERS,
    )


def _beyond_the_table(meaning: Heard, players: int) -> bool:
    """A word has about as many definitions as players, and "three" is easily taken for "thirteen"."""
    return isinstance(meaning, Number) and meaning.number > max(10, players + 2)
