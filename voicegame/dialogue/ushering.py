"""Coming to the table and leaving it, from a phone."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from voicegame.dialogue.sitting import Sitting
from voicegame.dialogue.table import Clash
from voicegame.errors import Refusal
from voicegame.game import facts
from voicegame.game.player import Player, namesake, objection
from voicegame.game.scene import Phase
from voicegame.language import lines
from voicegame.language.wording import Line

_ANOTHER = "If you are somebody else, add an initial."
# Long, common and unlike each other, any number and any command.
_CALL_NAMES = (
    "Captain", "Badger", "Pineapple", "Professor", "Dolphin", "Marmalade", "Rocket", "Giraffe", "Biscuit", "Umbrella",
    "Tiger", "Butterfly", "Wizard", "Coconut", "Penguin", "Magician",
)  # fmt: skip


def free_call_names(others: Sequence[Player], clash: Clash) -> Iterator[str]:
    return (call for call in _CALL_NAMES if not clash(Player(call), others))


def join(sitting: Sitting, typed: str, seat: str, clash: Clash) -> None:
    """Under a new name, or in the seat of whoever has this one."""
    roster = sitting.roster
    name = namesake(typed, [*roster.players, *sitting.memory.regulars()]) or typed
    if name in roster.seats:
        raise Refusal(f"{name} is on another phone. If that one is lost, say: {name} has no phone. {_ANOTHER}")
    if name in roster.phoneless:
        raise Refusal(f"{name} is playing without a phone. To change that, say: use phones. {_ANOTHER}")
    if any(name in word.fakes and not word.slips for word in roster.in_play):
        raise Refusal(f"{name} has handed in a fake already. Try again once the reading starts.")
    if name in roster.present:
        line = lines.ON_PHONE(name=roster.players[name])
    elif reason := objection(name, roster.present):
        raise Refusal(reason)
    else:
        line = _seat_newcomer(sitting, sitting.recognised(Player(name)), clash)
    sitting.reseat(facts.Seated(name, seat))
    announce(sitting, line)


def release(sitting: Sitting, name: str) -> None:
    sitting.reseat(facts.Seated(name, None))
    announce(sitting, lines.OFF_PHONE(name=sitting.roster.players[name]))


def leave(sitting: Sitting, name: str) -> bool:
    """Returns whether the step in hand cannot go on without them."""
    game, phase = sitting.game, sitting.scene.phase
    sitting.reseat(facts.Left(name))
    announce(sitting, lines.LEFT(name=sitting.roster.players[name]))
    if phase in (Phase.DRAWING, Phase.WRITING, Phase.CHECKING) and game.terms.rotating:
        return len(game.present) < 2 or any(word.mod == name for word in game.in_play)
    return not game.present and phase not in (Phase.JOINING, Phase.OVER)


def announce(sitting: Sitting, line: Line) -> None:
    """A phone that comes and goes cannot fill the air. Between games the screens say enough."""
    if line not in sitting.news and sitting.scene.phase is not Phase.OVER:
        sitting.news.append(line)


def _seat_newcomer(sitting: Sitting, player: Player, clash: Clash) -> Line:
    """A phone's owner may vote aloud too, so their name has to be told from the others like any."""
    roster, line = sitting.roster, lines.ON_PHONE(name=player)
    others = [roster.players[name] for name in roster.present]
    if (other := clash(player, others)) and (call := next(free_call_names(others, clash), None)):
        player = replace(player, call=call, heard_as=())
        line += lines.TOO_ALIKE(name=player, other=roster.players.get(other, other))
        line += lines.CALLED(name=player, call=player.call)
    sitting.reseat(facts.Joined(player))
    late = any(player.name in word.latecomers for word in sitting.game.in_play)
    return line + lines.FROM_NEXT_WORD() if late else line
