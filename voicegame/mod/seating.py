"""Seating each player under a name that the mod can tell from the others, and learning how they say it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from voicegame.dialogue.asking import answer, ask, confirm
from voicegame.dialogue.host import Host
from voicegame.dialogue.ushering import free_call_names
from voicegame.game import facts
from voicegame.game.player import Player
from voicegame.language import lines
from voicegame.language.heard import Expect, Yes
from voicegame.language.wording import Wording

_OFFERS = 3
_ROLL_CALL_PATIENCE = 5.0


def seat_listed(host: Host, players: Sequence[Player]) -> None:
    for player in players:
        if player.name not in host.game.players:
            host.sitting.record(facts.Joined(told_apart(host, host.sitting.recognised(player))))


def call_the_roll(host: Host, names: Sequence[str]) -> None:
    """Hear each new voice say its name. A table that does not answer is not kept waiting."""
    silences = 0
    for name in names if host.table.spoken else ():
        if not host.table.knows_voice(host.player(name)) and name not in host.game.seats and silences < 2:
            silences += not _roll_call(host, name)


def told_apart(host: Host, player: Player) -> Player:
    """With a call name, if their own could be taken for something else and they will have one."""
    others = host.players(name for name in host.game.present if name != player.name)
    if other := host.table.clash(player, others):
        host.say(lines.TOO_ALIKE, name=player, other=host.game.players.get(other, other))
        if call := _agreed_call_name(host, lines.OFFER_CALL, name=player):  # without one they can vote by number
            player = replace(player, call=call, heard_as=())
    if player.call and host.table.spoken:
        host.say(lines.CALLED, name=player, call=player.call)
    return player


def second_of_that_name(host: Host, player: Player) -> Player | None:
    """None if it is only the first, saying it again."""
    call = confirm(host, lines.NAME_TAKEN, name=player) and _agreed_call_name(host, lines.OFFER_NAME)
    return Player(f"{player.name} {call}", call=call) if call else None


def under_a_call_name(host: Host) -> Player | None:
    """Somebody whose name could not be made out may fare no better with a yes, so only a no is a no."""
    return Player(call) if (call := _agreed_call_name(host, lines.OFFER_NAME, unless_refused=True)) else None


def _agreed_call_name(host: Host, offer: Wording, *, unless_refused: bool = False, **about: Player) -> str | None:
    others = list(host.game.players.values())
    for call in islice(free_call_names(others, host.table.clash), _OFFERS):
        heard = ask(host, offer(call=call, **about), Expect.YESNO)
        if heard is None or isinstance(heard, Yes):
            return call if heard or unless_refused else None
    return None


def _roll_call(host: Host, name: str) -> bool:
    """Learn how the player says their name. False if they said nothing."""
    player = host.player(name)
    wordings = (lines.SAY_CALL if player.call else lines.ROLL_CALL, lines.SAY_IT_AGAIN)
    for wording in wordings:
        heard = answer(host, host.line(wording, name=player, call=player.call), Expect.NAME, _ROLL_CALL_PATIENCE)
        if heard is None:
            return False
        if learnt := host.table.learn(player):
            if learnt != player:
                host.sitting.record(facts.Joined(learnt))
            break
    return True
