"""What the table remembers: a summary of the journals, kept so that start-up need not read them all."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from pathlib import Path

from voicegame.game.facts import Drawn, Fact, Joined, Worded
from voicegame.game.player import Player
from voicegame.store import codec, disk, framing


@dataclass
class Memory:
    through: int = 0  # the number of the last game that it covers
    words: dict[str, None] = field(default_factory=dict)  # the latest last
    players: dict[str, Player] = field(default_factory=dict)  # the latest last

    def learn(self, facts: Iterable[Fact]) -> None:
        for fact in facts:
            match fact:
                case Drawn(card=card) | Worded(card=card):
                    self.words.pop(card.word.casefold(), None)
                    self.words[card.word.casefold()] = None
                case Joined(player):
                    self.players.pop(player.name, None)
                    self.players[player.name] = player


@dataclass(frozen=True)
class Summary:
    """The memory as it is saved."""

    through: int
    words: tuple[str, ...]
    players: tuple[Player, ...]


def read_memory(path: Path) -> Memory | None:
    """None if the file is damaged or newer."""
    try:
        contents = framing.parse(path.read_bytes())
        (value,) = contents.values
        summary: Summary = codec.builder(Summary)(value)
    except (FileNotFoundError, NotADirectoryError):
        return Memory()
    except (OSError, ValueError):
        return None
    if contents.rest:
        return None
    return Memory(summary.through, dict.fromkeys(summary.words), {player.name: player for player in summary.players})


def write_memory(path: Path, memory: Memory) -> None:
    file = framing.Lines()
    file.add(asdict(Summary(memory.through, tuple(memory.words), tuple(memory.players.values()))))
    disk.replace(path, file.data)
