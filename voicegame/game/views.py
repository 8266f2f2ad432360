"""What a screen may show. Secrets leave through this door alone, and every field is an allow-list."""

from dataclasses import dataclass, field
from enum import StrEnum

from voicegame.game.rules import Voting
from voicegame.game.scoring import voters_for
from voicegame.game.state import Game
from voicegame.game.word import Word


class Phase(StrEnum):
    JOINING = "joining"
    DRAWING = "drawing"
    WRITING = "writing"
    CHECKING = "checking"  # the slips are in, and are being checked and shuffled
    READING = "reading"
    VOTING = "voting"
    REVEAL = "reveal"
    OVER = "over"


@dataclass(frozen=True)
class Question:
    """Something put to one player in private. It is answered with one of the choices, or in writing if it has none."""

    number: int
    prompt: str
    notes: tuple[str, ...] = ()  # shown above the prompt, one to a line
    choices: tuple[str, ...] = ()


@dataclass
class Scene:
    """How far the mod has got within a step. Not saved: a resumed game starts the step again."""

    phase: Phase = Phase.JOINING
    word: Word | None = None
    read: int = 0  # how many definitions the table has heard
    current: int | None = None  # the position being read or revealed
    unmasked: list[int] = field(default_factory=list)
    favouring: bool = False  # the reveal is over, and players are naming their favourite fakes
    caption: str = ""
    paused: bool = False
    questions: dict[str, Question] = field(default_factory=dict)
    notices: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Standing:
    name: str
    score: int
    gained: int  # on this word, once it is revealed
    on_phone: bool
    awaited: bool  # the table is waiting for this player's fake or vote


@dataclass(frozen=True)
class Heading:
    number: int  # sent back with every request about the word, so that a late one is refused
    word: str
    part: str
    other_senses: tuple[str, ...]
    mod: str | None
    double: bool = False


@dataclass(frozen=True)
class Unmasked:
    position: int
    real: bool
    authors: tuple[str, ...]
    voters: tuple[str, ...]


@dataclass(frozen=True)
class Blank:
    """A word that this player may write for, and what they have handed in."""

    heading: Heading
    fake: str | None  # None: nothing yet. Empty: a house bluff was asked for.


@dataclass(frozen=True)
class Own:
    name: str
    blanks: tuple[Blank, ...]
    may_vote: bool
    vote: int | None
    notice: str
    question: Question | None


@dataclass(frozen=True)
class View:
    phase: Phase
    paused: bool
    caption: str
    rules: str
    goal: int | None
    heading: Heading | None
    definitions: tuple[str, ...]
    current: int | None
    unmasked: tuple[Unmasked, ...]
    standings: tuple[Standing, ...]
    winners: tuple[str, ...]
    favouring: bool = False  # a vote is then for a favourite fake
    own: Own | None = None


def scores_so_far(game: Game, scene: Scene) -> dict[str, int]:
    """Without the points of a word whose reveal is not over, which would run ahead of it."""
    hidden = [word for word in game.in_play if word.closed and len(scene.unmasked) < len(word.slips)]
    return game.scores_without(hidden) if hidden else game.scores


def public_view(game: Game, scene: Scene) -> View:
    word = scene.word if scene.word and scene.word.settled else None
    scores = scores_so_far(game, scene)
    gained = game.points(word) if word and word.closed and len(scene.unmasked) == len(word.slips) else {}
    awaited = _awaited(game, scene)
    return View(
        phase=scene.phase,
        paused=scene.paused,
        caption=scene.caption,
        rules=game.rules.title,
        goal=game.terms.goal,
        heading=_heading(word) if word else None,
        definitions=tuple(slip.text for slip in word.slips[: scene.read]) if word else (),
        current=scene.current,
        unmasked=_unmasked(word, scene.unmasked) if word and word.closed else (),
        standings=tuple(
            Standing(name, scores[name], gained.get(name, 0), name in game.seats, name in awaited)
            for name in game.present
        ),
        winners=tuple(game.leaders) if scene.phase is Phase.OVER and game.scored else (),
        favouring=scene.favouring,
    )


def own_view(game: Game, scene: Scene, name: str) -> Own:
    word = scene.word
    return Own(
        name=name,
        blanks=tuple(Blank(_heading(each), each.fakes.get(name)) for each in open_to_fakes(game, scene, name)),
        may_vote=may_vote(game, scene, name),
        vote=(word.favourites if scene.favouring else word.votes).get(name) if word else None,
        notice=scene.notices.get(name, ""),
        question=scene.questions.get(name),
    )


def open_to_fakes(game: Game, scene: Scene, name: str) -> list[Word]:
    if scene.phase is not Phase.WRITING:
        return []
    return [word for word in game.in_play if word.settled and not word.slips and name in game.voters(word)]


def may_vote(game: Game, scene: Scene, name: str) -> bool:
    word = scene.word
    if word and scene.favouring:
        return name in game.voters(word)
    if scene.phase is not Phase.VOTING or word is None or word.closed or name not in game.voters(word):
        return False
    if game.terms.voting is Voting.BY_NAME:
        return True
    order = game.voters(word)
    seat = order.index(name)
    reached = all(earlier in word.votes for earlier in order[:seat])
    stands = name in word.votes and any(later in word.votes for later in order[seat + 1 :])
    return reached and not stands


def _heading(word: Word) -> Heading:
    return Heading(word.number, word.card.word, word.card.part, word.card.other_senses, word.mod, word.double)


def _unmasked(word: Word, positions: list[int]) -> tuple[Unmasked, ...]:
    slips = word.slips
    return tuple(Unmasked(p, slips[p - 1].real, slips[p - 1].authors, voters_for(p, word.votes)) for p in positions)


def _awaited(game: Game, scene: Scene) -> set[str]:
    if scene.phase is Phase.WRITING:
        return {name for word in game.in_play for name in game.yet_to_write(word)}
    if scene.phase is Phase.VOTING and scene.word:
        return set(game.yet_to_vote(scene.word))
    return set(game.yet_to_favour(scene.word)) if scene.favouring and scene.word else set()
