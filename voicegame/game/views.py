"""What a screen may show. Secrets leave through this door alone, and every field is an allow-list."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from voicegame.game.rules import Voting
from voicegame.game.scene import Phase, Question, Scene, Told
from voicegame.game.scoring import fooled, voters_for
from voicegame.game.state import Game
from voicegame.game.word import Word


class Aloof(StrEnum):
    """Why a player is not doing what the others are."""

    MOD = "mod"
    LATECOMER = "latecomer"
    PASSED_OVER = "passed_over"  # the table went on without their fake
    CUT_SHORT = "cut_short"  # or without their change to it
    NO_VOTE = "no_vote"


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
    real: bool  # as the table has ruled
    authors: tuple[str, ...]
    voters: tuple[str, ...]
    same_as: tuple[int, ...] = ()  # the others that the table has ruled to be one with it
    favourite: bool = False


@dataclass(frozen=True)
class Revealed:
    """A word that is over, to be looked at again."""

    heading: Heading
    definitions: tuple[str, ...]
    unmasked: tuple[Unmasked, ...]


@dataclass(frozen=True)
class Blank:
    """A word that this player may write for, and what they have handed in."""

    heading: Heading
    fake: str | None  # None: nothing yet. Empty: a house bluff was asked for.
    changing: bool = False


@dataclass(frozen=True)
class Own:
    name: str
    blanks: tuple[Blank, ...]
    may_vote: bool
    vote: int | None
    notice: str
    question: Question | None
    call: str = ""  # said to vote, in place of the name
    aloof: Aloof | None = None
    fake: str = ""  # as it will be read, from the end of writing until the reading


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
    told: Told = Told.ALL  # of the current definition, in the reveal
    victims: tuple[str, ...] = ()  # of the same, between its text and its author
    previous: Revealed | None = None
    question: Question | None = None
    consulting: str | None = None
    everyone_here: bool = False
    leavers: tuple[str, ...] = ()
    next_game: tuple[Standing, ...] = ()  # who would play, once this one is over
    signed_off: bool = False
    own: Own | None = None


def scores_so_far(game: Game, scene: Scene) -> dict[str, int]:
    """Without the points of a word whose reveal is not over, which would run ahead of it."""
    hidden = [word for word in game.in_play if word.closed and not _all_told(word, scene)]
    return game.scores_without(hidden) if hidden else game.scores


def public_view(game: Game, scene: Scene) -> View:
    word = scene.word if scene.word and scene.word.settled else None
    scores = scores_so_far(game, scene)
    gained = game.points(word) if word and word.closed and _all_told(word, scene) else {}
    awaited, roster = _awaited(game, scene), scene.roster(game)
    next_game = roster.present if scene.phase is Phase.OVER else []
    return View(
        phase=scene.phase,
        paused=scene.paused,
        caption=scene.caption,
        rules=game.rules.title,
        goal=game.terms.goal,
        heading=_heading(game, word) if word else None,
        definitions=tuple(slip.text for slip in word.slips[: scene.read]) if word else (),
        current=scene.current,
        unmasked=_unmasked(word, scene.unmasked) if word and word.closed else (),
        standings=tuple(
            Standing(name, scores[name], gained.get(name, 0), name in game.seats, name in awaited)
            for name in game.present
        ),
        winners=tuple(game.leaders) if scene.phase is Phase.OVER and game.scored else (),
        favouring=scene.favouring,
        told=scene.told,
        victims=victims(word, scene.current) if word and scene.current and scene.told is Told.VICTIMS else (),
        previous=_previous(game, scene),
        question=scene.asking,
        consulting=scene.consulting,
        everyone_here=scene.everyone_here,
        leavers=tuple(name for name in roster.players if name in roster.away),
        next_game=tuple(Standing(name, 0, 0, name in roster.seats, awaited=False) for name in next_game),
        signed_off=scene.signed_off,
    )


def own_view(game: Game, scene: Scene, name: str) -> Own:
    word, player = scene.word, scene.roster(game).players.get(name)
    unread = scene.phase in (Phase.CHECKING, Phase.READING) and not scene.read
    return Own(
        name=name,
        blanks=tuple(
            Blank(_heading(game, each), each.fakes.get(name), (each.number, name) in scene.changing)
            for each in open_to_fakes(game, scene, name)
        ),
        may_vote=may_vote(game, scene, name),
        vote=(word.favourites if scene.favouring else word.votes).get(name) if word else None,
        notice=scene.notices.get(name, ""),
        question=scene.questions.get(name),
        call=player.call if player else "",
        aloof=_aloof(game, scene, word, name) if word and word.settled and not word.revealed else None,
        fake=word.fakes.get(name, "") if word and unread else "",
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


def victims(word: Word, position: int) -> tuple[str, ...]:
    return fooled(word.slips[position - 1].authors, voters_for(position, word.votes))


def _all_told(word: Word, scene: Scene) -> bool:
    return len(scene.unmasked) == len(word.slips) and scene.told is Told.ALL


def _aloof(game: Game, scene: Scene, word: Word, name: str) -> Aloof | None:
    if name not in game.voters(word):
        return Aloof.MOD if name == word.mod else Aloof.LATECOMER
    if scene.phase in (Phase.VOTING, Phase.REVEAL):
        return Aloof.NO_VOTE if word.votes.get(name, 0) is None else None
    if name in word.passed and name not in word.fakes:
        return Aloof.PASSED_OVER
    return Aloof.CUT_SHORT if (word.number, name) in scene.cut_short else None


def _previous(game: Game, scene: Scene) -> Revealed | None:
    word = next((word for word in reversed(game.scored) if word.revealed and word is not scene.word), None)
    if word is None:
        return None
    return Revealed(_heading(game, word), tuple(slip.text for slip in word.slips), _unmasked(word, word.homes))


def _heading(game: Game, word: Word) -> Heading:
    mod = word.mod if word.mod in game.present or word.revealed else None
    return Heading(word.number, word.card.word, word.card.part, word.card.other_senses, mod, word.double)


def _unmasked(word: Word, positions: Iterable[int]) -> tuple[Unmasked, ...]:
    homes, best = word.homes, word.most_favoured
    return tuple(
        Unmasked(
            position,
            real=homes[position] == word.truth,
            authors=word.slips[position - 1].authors,
            voters=voters_for(position, word.votes),
            same_as=tuple(other for other in homes if other != position and homes[other] == homes[position]),
            favourite=best == [homes[position]],
        )
        for position in positions
    )


def _awaited(game: Game, scene: Scene) -> set[str]:
    if scene.consulting:
        return {scene.consulting}
    if scene.phase is Phase.WRITING:
        return set(scene.writers(game))
    if scene.phase is Phase.VOTING and scene.word:
        return set(game.yet_to_vote(scene.word))
    return set(game.yet_to_favour(scene.word)) if scene.favouring and scene.word else set()
