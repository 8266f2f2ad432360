"""The mod's phrases and the players' names, in the listener's terms."""

from functools import lru_cache

from voicegame.errors import Refusal
from voicegame.game.player import Player
from voicegame.hearing.candidates import Priors
from voicegame.hearing.phonetics.pronouncing import name_sounds
from voicegame.hearing.vocabulary import Name, Vocabulary
from voicegame.language import phrases
from voicegame.language.heard import MEETING, PRIVATE, Command, Expect, Heard, Named, Number, Order
from voicegame.language.meanings import beyond_the_table

INTRODUCTIONS = ("um", "hi", "hello", "i'm", "i am", "my name is", "my name's", "it's", "this is")
_TRAILERS = ("please",)
_FIGURES = {word: str(number) for number, word in phrases.POSITIONS.items()}
_SAID_ANY_TIME = "read number two again. What's the score? Who wrote that one? Hang on. Skip this word. Pause, please."
_SAID_AT = {
    Expect.NAME: "read number two again. What's the score? Hang on. That one gets my vote. Who wrote that?",
    Expect.NUMBER: "read the last one again. I'll go with four. Hang on. It's not one. I meant three. I vote for two.",
    Expect.FAVOURITE: "read them again. My favourite is number four. The one about the horse. I pass.",
    Expect.YESNO: "repeat that. Yes, that's true. No, that's false. Pardon? What's the score?",
    **dict.fromkeys(
        (Expect.TERMS, Expect.OPENING), "let's play Deck Around, not Fictionary. Ten points. Skip this word. Use paper."
    ),
}
_SAID_IN_PRIVATE = {
    Expect.DICTATION: "Dictionary game. Um, a kind of brass hinge. To limp very slowly. Someone who collects kites.",
    Expect.READ_BACK: "Yes. No. Try again. L-I-M-P. Is that right?",
    Expect.WAY_OUT: "Paper, a phone, or shall I bluff for you? Let me try again. Bluff for me. Which is it?",
}
_OFFERED = (Order(Command.AGAIN), Order(Command.EVERYONE))  # by the question itself, and so as likely as an answer
# Log odds during a vote. A number is listened for only when one has just been asked for.
_YET_TO_VOTE, _HAS_VOTED = 0.4, -1.2
_ON_OFFER, _NO_SUCH_NUMBER = 1.5, -1.5


def said_as(player: Player) -> str:
    return player.call or player.spoken


def sounds(player: Player) -> tuple[str, ...]:
    """Every way in which this player's vote may sound."""
    return tuple(dict.fromkeys(name_sounds(said_as(player)) + player.heard_as))


def check_sayable(player: Player) -> None:
    if not sounds(player):
        raise Refusal(f"cannot tell how {player.name} is said: give its sound, as in Niamh=neev")


@lru_cache(maxsize=32)
def vocabulary_for(expect: Expect, players: tuple[Player, ...]) -> Vocabulary | None:
    """Its phrases' meanings are what the mod will be told that it heard."""
    if expect is Expect.NOTHING:
        return None
    # Each player goes under one made-up word, so that no name is taken for a word that is spelt like it.
    seats = {f"seat{seat}": player for seat, player in enumerate(players) if sounds(player)}
    meanings = dict(phrases.vocabulary(expect, tuple(Player(player.name, call=seat) for seat, player in seats.items())))
    names = {seat: Name(said_as(player), sounds(player)) for seat, player in seats.items()}
    hesitations = tuple(word for word in phrases.HESITATIONS if word not in _TRAILERS)
    return Vocabulary(
        meanings,
        answers=frozenset(text for text, each in meanings.items() if not isinstance(each, Order) or each in _OFFERED),
        run=tuple(text for text, meaning in meanings.items() if isinstance(meaning, Named)),
        hesitations=INTRODUCTIONS if expect in MEETING else hesitations,
        names=names,
        rare=frozenset(text for text, meaning in meanings.items() if beyond_the_table(meaning, len(players))),
        strangers=expect in MEETING,
        trailers=_TRAILERS,
        figures=_FIGURES,
        letters=expect is Expect.SPELLING,
        private=expect in PRIVATE,
        moment=expect,
        hint=_hint(expect, [said_as(player) for player in seats.values()]),
    )


def _hint(expect: Expect, names: list[str]) -> str:
    """The game's words and manner of speaking. It begins with talk, as Whisper may start it over for a noise."""
    if expect in PRIVATE:
        return _SAID_IN_PRIVATE[expect]
    if expect in MEETING:  # with no name, since Whisper would hear that one in anything like it
        return "First names. Deck Around, that's everyone. That's all of us. No, it's not. Hi, my name is"
    return f"{', '.join(names)} are playing. Hey mod, {_SAID_AT.get(expect, _SAID_ANY_TIME)}"


@lru_cache(maxsize=1)
def priors_for(likely_votes: tuple[Heard, ...], players: tuple[Player, ...]) -> Priors:
    if not likely_votes:
        return {}
    names, numbers = [Named(player.name) for player in players], map(Number, phrases.POSITIONS)
    all_in = not set(names) & set(likely_votes)  # a name is then asked for, to put a vote right
    return {
        **{name: _YET_TO_VOTE if name in likely_votes else _HAS_VOTED for name in names if not all_in},
        **{number: _ON_OFFER if number in likely_votes else _NO_SUCH_NUMBER for number in numbers},
    }
