"""One game's file: when it began, then its facts in order."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from enum import Enum, auto
from pathlib import Path

from voicegame.game import facts
from voicegame.game.facts import Fact
from voicegame.game.rules import RULES
from voicegame.game.state import Game
from voicegame.store import codec, disk, framing
from voicegame.store.folder import Folder


class Trouble(Enum):
    DAMAGED = auto()
    NEWER = auto()


@dataclass
class SavedGame:
    """As much of a journal as is sound."""

    began: datetime | None = None
    facts: list[Fact] = field(default_factory=list)
    game: Game = field(default_factory=Game)
    trouble: Trouble | None = None
    overtaken: bool = False  # the table has heard a truth since the last of these facts, so play cannot go on from them


def read_journal(path: Path) -> SavedGame:
    try:
        contents = framing.parse(path.read_bytes())
    except OSError:
        return SavedGame(trouble=Trouble.DAMAGED)
    if contents.newer:
        return SavedGame(trouble=Trouble.NEWER)
    saved, lost = SavedGame(), contents.rest
    try:
        for value in contents.values[:1]:
            saved.began = datetime.fromisoformat(value["began"])
        for value in contents.values[1:]:
            fact = codec.decode(value)
            if not _possible(saved.game, fact):
                raise ValueError("a fact that cannot follow those before it")
            saved.game.apply(fact)
            saved.facts.append(fact)
    except (ValueError, LookupError, TypeError):
        lost += _file_of(contents.values[len(saved.facts) + bool(saved.began) :])
        saved.game = Game(saved.facts)
    if lost:
        saved.trouble = Trouble.DAMAGED
        revealing = any(word.closed for word in saved.game.in_play)  # hearing that reveal again does no harm
        saved.overtaken = b'"fact":"Closed"' in lost or lost.count(b'"fact":"Revealed"') > revealing
    return saved


def _file_of(values: Iterable[dict[str, object]]) -> bytes:
    file = framing.Lines()
    for value in values:
        file.add(value)
    return bytes(file.data)


def _possible(game: Game, fact: Fact) -> bool:
    """Game.apply trusts its caller. These are the facts that it would take, and stumble on later."""
    match fact:
        case facts.Agreed(terms):
            return terms.rules in RULES
        case facts.Drawn(turn=name) | facts.HandedIn(name=name):
            return name in game.players
        case facts.Shuffled(slips=slips):
            known = all(author in game.players for slip in slips for author in slip.authors)
            return known and sum(slip.real for slip in slips) == 1
        case facts.Voted(word, name, position) | facts.Favoured(word, name, position):
            return name in game.players and (position is None or 1 <= position <= len(game.words[word].slips))
        case facts.Merged(word, first, second):
            return all(1 <= position <= len(game.words[word].slips) for position in (first, second))
        case facts.Closed(word) | facts.Crowned(word) | facts.Revealed(word):
            return bool(game.words[word].slips)
    return True


class Journal:
    """A game being written. It is whole in memory, so that a disk that fails can be brought up to date later."""

    def __init__(self, folder: Folder, saved: SavedGame, number: int | None = None) -> None:
        """Without a number it is a new game, which takes the next one when it first reaches the disk."""
        self.number = number
        self.facts: list[Fact] = []
        self._folder = folder
        self._troubled = saved.trouble is not None
        self._salvaged = bool(saved.facts)
        self._synced: int | None = None  # how many bytes are known to be on the disk
        self._lines = framing.Lines()
        began = saved.began if saved.began and saved.facts else datetime.now().astimezone()
        self._lines.add({"began": began.isoformat(timespec="seconds")})
        for fact in saved.facts:
            self.add(fact)

    def add(self, fact: Fact) -> None:
        self._lines.add(codec.encode(fact))
        self.facts.append(fact)

    def sync(self, after: int) -> None:
        """Put on the disk whatever is not there yet, or raise OSError. A new game is numbered above `after`."""
        disk.make_folder(self._folder.games)
        if self.number is None:
            self.number = max([after, *self._folder.numbers()]) + 1
        path, data = self._folder.journal(self.number), self._lines.data
        if self._troubled and path.exists():
            # A copy leaves no moment at which the sound beginning is out of its place.
            (self._folder.copy_aside if self._salvaged else self._folder.move_aside)(path)
        self._troubled = False
        if self._synced is None or not path.exists() or path.stat().st_size < self._synced:
            disk.replace(path, data)
        elif self._synced < len(data):
            # After a failed fsync the kernel may call the pages clean, so they are written again, not just synced.
            disk.write_from(path, self._synced, data[self._synced :])
        self._synced = len(data)
