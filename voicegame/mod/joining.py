"""Seating players, each under a name that the mod can tell from the others."""

from collections.abc import Sequence
from dataclasses import replace

from voicegame.dialogue.asking import answer, ask, confirm
from voicegame.dialogue.host import Host
from voicegame.errors import Refusal
from voicegame.game import facts
from voicegame.game.card import Card
from voicegame.game.player import Player, namesake, objection
from voicegame.game.rules import MOST_PLAYERS
from voicegame.language import lines
from voicegame.language.heard import Command, Expect, Newcomer, No, Order, Yes, command_in
from voicegame.language.wording import Figures, Wording
from voicegame.plain import plain

# Long, common and unlike each other, any number and any command.
_CALL_NAMES = (
    "Captain", "Badger", "Pineapple", "Professor", "Dolphin", "Marmalade", "Rocket", "Giraffe", "Biscuit", "Umbrella",
    "Tiger", "Butterfly", "Wizard", "Coconut", "Penguin", "Magician",
)  # fmt: skip
_OFFERS = 3
_ROLL_CALL_PATIENCE = 5.0


def seat_listed(host: Host, players: Sequence[Player]) -> None:
    for player in players:
        if player.name not in host.game.players:
            seat(host, host.sitting.recognised(player))


def call_the_roll(host: Host) -> None:
    """Hear each new voice say its name. A table that does not answer is not kept waiting."""
    silences = 0
    for name in host.game.present if host.table.spoken else ():
        if not host.table.knows_voice(host.player(name)) and name not in host.game.seats and silences < 2:
            silences += not _roll_call(host, name)


def seat_newcomers(host: Host) -> None:
    """Ask who is playing, until the table says that it is everyone."""
    game = host.game
    done = {Command.EVERYONE, Command.PLAY, Command.CARRY_ON}
    while len(game.present) < MOST_PLAYERS and not (host.sitting.everyone_here and game.present):
        question = host.line(lines.WHO_ELSE if game.present else lines.WHO_PLAYS)
        own = {*done, Command.WRONG}
        if game.phone_code:
            heard = answer(host, question, Expect.NEWCOMER, None, own=own, until=lambda: host.sitting.everyone_here)
        else:
            heard = ask(host, question, Expect.NEWCOMER, own=own, needed=not game.present)
        if isinstance(heard, Newcomer):
            while isinstance(heard, Newcomer):  # several can be typed on one line
                _greet(host, heard.name)
                heard = None if host.table.spoken else host.hear(Expect.NEWCOMER, 0)
        elif command_in(heard) is Command.WRONG and game.present:
            if confirm(host, lines.CONFIRM_LEAVING, name=host.player(game.present[-1])):
                host.sitting.record(facts.Left(game.present[-1]))
        elif heard is None or isinstance(heard, No) or command_in(heard) in done:
            host.sitting.everyone_here = bool(game.present)


def open_phones(host: Host, *, aloud: bool = True) -> None:
    """Said again, this also frees the seats of those who have played without a phone so far."""
    try:
        address, code = host.switchboard.open()
    except Refusal as refusal:
        host.tell(lines.NO_PHONES() + lines.NOTICE(text=refusal))
        for name in list(host.game.seats):
            host.sitting.record(facts.Seated(name, None))
        return
    if aloud:
        host.sitting.record(facts.PhonesOpened(code))
        host.say(lines.PHONES_OPEN, address=Figures(address), code=Figures(code))


def wait_for_phones(host: Host) -> None:
    game = host.game

    def ready() -> bool:
        return host.sitting.everyone_here or not game.phone_code or set(game.present) <= set(game.seats)

    own = {Command.CARRY_ON, Command.PLAY}
    host.say(lines.PHONES_READY)
    while (heard := host.hear(Expect.COMMAND, None, own=own, until=ready)) and command_in(heard) not in own:
        pass


def seat_latecomer(host: Host, _: Order) -> None:
    if len(host.game.present) >= MOST_PLAYERS:
        host.say(lines.NOTICE, text=objection("anyone", host.game.present))
        return
    heard = ask(host, lines.NEWCOMER(), Expect.NEWCOMER)
    if isinstance(heard, Newcomer):
        _greet(host, heard.name)


def seat(host: Host, player: Player) -> None:
    """Seat a player, offering a call name if their own could be taken for something else."""
    others = host.players(name for name in host.game.present if name != player.name)
    if other := host.table.clash(player, others):
        host.say(lines.TOO_ALIKE, name=player, other=host.game.players.get(other, other))
        if call := _agreed_call_name(host, lines.OFFER_CALL, name=player):  # without one they can vote by number
            player = replace(player, call=call, heard_as=())
    host.sitting.record(facts.Joined(player))
    if player.call and host.table.spoken:
        host.say(lines.CALLED, name=player, call=player.call)


def _greet(host: Host, given: str) -> None:
    game = host.game
    player = _whose_name(host, given)
    if player and namesake(player.name, game.present) and host.table.spoken:
        host.say(lines.NAME_TAKEN, name=player)
        call = _agreed_call_name(host, lines.OFFER_NAME)
        player = Player(f"{player.name} {call}", call=call) if call else None
    if player is None:
        return
    if reason := objection(player.name, game.present):
        host.say(lines.NOTICE, text=reason)
        return
    name = namesake(player.name, [*game.players, *host.sitting.memory.regulars()]) or player.name
    player = host.sitting.recognised(replace(player, name=name))
    returning = player.name in game.players
    seat(host, player)
    seated = host.player(player.name)
    if host.table.spoken and not (seated.heard_as and host.table.knows_voice(seated)):
        _roll_call(host, player.name)
    host.say(lines.WELCOME_BACK if returning and game.scored else lines.WELCOME, name=player)
    if any(player.name in word.latecomers for word in game.in_play):
        host.say(lines.FROM_NEXT_WORD)


def _whose_name(host: Host, given: str) -> Player | None:
    """The name as said, or failing that as spelt, or failing that a call name."""
    name, _, sound = map(plain, given.partition("="))
    player = Player(name, sound)
    if not host.table.spoken:
        return player
    player = host.table.learn(player) or player
    if name and confirm(host, lines.NAME_RIGHT, name=player):
        return player
    for _attempt in range(2):
        spelt = ask(host, lines.SPELL_NAME(), Expect.SPELLING)
        if not isinstance(spelt, Newcomer):
            break
        player = Player(spelt.name)
        if confirm(host, lines.SPELT_RIGHT, name=player, word=Card(player.name, "")):
            return player
    host.say(lines.NAME_ESCAPES_ME)
    return Player(call) if (call := _agreed_call_name(host, lines.OFFER_NAME)) else None


def _agreed_call_name(host: Host, offer: Wording, **about: Player) -> str | None:
    others = list(host.game.players.values())
    for call in [call for call in _CALL_NAMES if not host.table.clash(Player(call), others)][:_OFFERS]:
        heard = ask(host, offer(call=call, **about), Expect.YESNO)
        if heard is None or isinstance(heard, Yes):
            return call if heard else None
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
