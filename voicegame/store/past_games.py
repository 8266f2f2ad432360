"""Past games, all-time standings and the best bluffs. It only reads, so it works while a game runs."""

import heapq
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from voicegame.errors import Refusal
from voicegame.game.facts import Closed
from voicegame.game.scoring import bluffs
from voicegame.game.state import Game
from voicegame.plain import folded
from voicegame.store.folder import Folder
from voicegame.store.journal import SavedGame, Trouble, read_journal

BEST_BLUFFS = 10


@dataclass(frozen=True)
class PastGame:
    game: int
    began: str
    rules: str
    finished: bool
    words: int
    scores: dict[str, int]  # highest first
    winners: list[str]


@dataclass
class Standing:
    name: str
    games: int = 0
    wins: int = 0
    points: int = 0


@dataclass(frozen=True)
class Bluff:
    game: int
    word: str
    fake: str
    truth: str
    authors: tuple[str, ...]
    fooled: int


@dataclass
class History:
    games: list[PastGame] = field(default_factory=list)
    standings: list[Standing] = field(default_factory=list)
    bluffs: list[Bluff] = field(default_factory=list)


def read_history(path: Path, warn: Callable[[str], None]) -> History:
    history = History()
    for number in game_numbers(path):
        if found := past_game(path, number, warn):
            summary, game = found
            history.games.append(summary)
            best = [*_bluffs(number, game), *history.bluffs]  # of equals, the latest
            history.bluffs = heapq.nlargest(BEST_BLUFFS, best, key=lambda bluff: bluff.fooled)
    history.standings = _standings(history.games)
    return history


def game_numbers(path: Path) -> list[int]:
    try:
        return Folder(path).numbers()
    except OSError as error:
        raise Refusal(f"cannot read the games in {path}: {error.strerror}") from None


def past_game(path: Path, number: int, warn: Callable[[str], None]) -> tuple[PastGame, Game] | None:
    """As far as the table has heard it. None if nobody sat down."""
    saved = read_journal(Folder(path).journal(number))
    if saved.trouble:
        newer = saved.trouble is Trouble.NEWER
        warn(f"game {number} {'was saved by a newer version' if newer else 'is damaged'}, and is not shown in full")
    game = _as_heard(saved)
    if not (game.players and saved.began):
        return None
    scores = dict(sorted(game.scores.items(), key=lambda score: -score[1]))
    winners = game.leaders if game.ended and game.scored else []
    began = saved.began.isoformat()
    return PastGame(number, began, game.terms.rules, game.ended, len(game.scored), scores, winners), game


def _as_heard(saved: SavedGame) -> Game:
    """While a game can still go on, the points of a word that is not yet revealed would tell who chose the truth."""
    secret = {word.number for word in saved.game.in_play}
    if saved.game.ended or not secret:
        return saved.game
    return Game(fact for fact in saved.facts if not (isinstance(fact, Closed) and fact.word in secret))


def _bluffs(number: int, game: Game) -> Iterator[Bluff]:
    for word in game.words.values():
        for slip, fooled in bluffs(*word.as_ruled()) if word.revealed else ():
            yield Bluff(number, word.card.word, slip.text, word.slips[word.truth - 1].text, slip.authors, fooled)


def _standings(games: list[PastGame]) -> list[Standing]:
    """A name is the same player on every evening, however it was capitalised."""
    standings: dict[str, Standing] = {}
    for game in games:
        for name, points in game.scores.items() if game.words else ():
            standing = standings.setdefault(folded(name), Standing(name))
            standing.name = name
            standing.games += 1
            standing.wins += name in game.winners
            standing.points += points
    return sorted(standings.values(), key=lambda standing: (-standing.wins, -standing.points, standing.games))
