"""One past game, word by word: what was read, who wrote and picked it, and what it scored."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from voicegame.errors import Refusal
from voicegame.game.scoring import voters_for
from voicegame.game.state import Game
from voicegame.game.word import Word
from voicegame.store.past_games import PastGame, game_numbers, past_game


@dataclass(frozen=True)
class Definition:
    position: int
    text: str
    real: bool
    authors: tuple[str, ...]
    voters: tuple[str, ...]
    favourite: bool
    counted_as: int | None  # the position that the table ruled it the same as


@dataclass(frozen=True)
class PlayedWord:
    word: str
    mod: str | None
    double: bool
    definitions: list[Definition]
    points: dict[str, int]


@dataclass(frozen=True)
class Recap:
    game: PastGame
    words: list[PlayedWord]


def read_recap(path: Path, number: int | None, warn: Callable[[str], None]) -> Recap:
    """With no `number`, of the latest game in which a word was scored."""
    numbers = [each for each in reversed(game_numbers(path)) if number in (each, None)]
    for summary, game in filter(None, (past_game(path, each, warn) for each in numbers)):
        if game.scored or number is not None:
            return Recap(summary, [_played(game, word) for word in game.scored])
    missing = "no word has been played yet" if number is None else f"there is no game {number}"
    raise Refusal(f"{missing}; `voicegame history` lists the games")


def _played(game: Game, word: Word) -> PlayedWord:
    points = {name: each for name, each in game.points(word).items() if each or name in word.votes}
    return PlayedWord(word.card.word, word.mod, word.double, list(_definitions(word)), points)


def _definitions(word: Word) -> Iterator[Definition]:
    homes, best = word.homes, word.most_favoured
    for position, slip in enumerate(word.slips, 1):
        voters, home = voters_for(position, word.votes), homes[position]
        yield Definition(
            position, slip.text, slip.real, slip.authors, voters, best == [home], None if home == position else home
        )
