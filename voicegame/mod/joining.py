"""Finding out who is playing."""

from voicegame.dialogue.asking import answer, ask, confirm, objects
from voicegame.dialogue.host import Host
from voicegame.game import facts
from voicegame.game.player import Player, objection
from voicegame.game.rules import MOST_PLAYERS
from voicegame.game.state import Game
from voicegame.language import lines
from voicegame.language.heard import Command, Expect, Heard, Newcomer, No, Order, Yes, command_in
from voicegame.language.numbers import cardinal
from voicegame.language.wording import Line
from voicegame.mod import seating
from voicegame.mod.introducing import Introductions

_DONE = {Command.EVERYONE, Command.PLAY, Command.CARRY_ON}
_OBJECTIONS = {Command.WRONG, Command.NOT_A_NAME}
_THE_GREETING = 1.8  # seconds into "Hello, Ann. Who's next?" in which a no is to the name
_TIME_TO_CORRECT = 2.0


def seat_regulars(host: Host, last: Game) -> bool:
    """False unless it is the same table as in the `last` game."""
    players = [host.sitting.recognised(last.players[name]) for name in last.present]
    if not players:
        return False
    question = (lines.SAME_AGAIN if players[1:] else lines.ALONE_AGAIN)(count=cardinal(len(players)), names=players)
    own = {Command.WRONG, Command.CARRY_ON, Command.NEW_PLAYER}
    heard = ask(host, question, Expect.YESNO, own=own, until=lambda: host.scene.everyone_here)
    if heard is None or objects(heard):
        return False
    newcomers = set(host.game.present) - set(last.present)
    for player in players:
        if not objection(player.name, host.game.present):  # phones may have filled seats meanwhile
            host.sitting.record(facts.Joined(seating.told_apart(host, player) if newcomers else player))
    return command_in(heard) is not Command.NEW_PLAYER


def seat_newcomers(host: Host) -> None:
    """Ask who is playing, until the table says that it is everyone."""
    introductions, greeted = Introductions(host), list[Player]()

    def seated() -> int:
        return len({*host.game.present, *(player.name for player in [introductions.newest] if player)})

    try:
        while seated() < MOST_PLAYERS and not (host.scene.everyone_here and seated()):
            heard = _ask_who(host, greeted, anybody=bool(seated()))
            if isinstance(heard, No) and greeted and host.table.spoken:
                meant_for_name = heard.start < host.table.began + _THE_GREETING
                heard = Order(Command.WRONG) if meant_for_name or not confirm(host, lines.IS_THAT_ALL) else None
            greeted = _introduce(host, introductions, heard)
            if heard is None or isinstance(heard, No) or command_in(heard) in _DONE:
                host.scene.everyone_here = bool(seated())
    finally:
        introductions.settle()
    if greeted:
        host.say(lines.WELCOME, names=greeted)
    seating.call_the_roll(host, [name for name in host.game.present if host.player(name).call])


def seat_latecomer(host: Host, _: Order) -> None:
    game, introductions = host.game, Introductions(host)
    if len(game.present) >= MOST_PLAYERS:
        host.say(lines.NOTICE, text=objection("anyone", game.present))
        return
    here, known = game.present, set(game.players)
    heard = ask(host, lines.NEWCOMER(), Expect.NEWCOMER, own=_DONE | _OBJECTIONS)
    try:
        while greeted := _introduce(host, introductions, heard):
            back = greeted[-1].name in known and game.scored
            if not host.table.spoken:
                host.say(lines.WELCOME_BACK if back else lines.WELCOME, names=greeted)
                break
            greeting = (lines.WELCOME_BACK if back else lines.WELCOME)(names=greeted)
            heard = answer(host, greeting, Expect.NAME_CHECK, _TIME_TO_CORRECT, own=_DONE | _OBJECTIONS, tone=False)
            heard = Order(Command.WRONG) if isinstance(heard, No) else None if isinstance(heard, Yes) else heard
    finally:
        introductions.settle()
    arrived = [name for name in game.present if name not in here]
    seating.call_the_roll(host, arrived)
    if any(name in word.latecomers for word in game.in_play for name in arrived):
        host.say(lines.FROM_NEXT_WORD)
    elif points := next((game.scores[name] for name in arrived if name not in known), 0):
        host.say(lines.STARTS_ON, points=points)


def _ask_who(host: Host, greeted: list[Player], *, anybody: bool) -> Heard | None:
    question: Line = host.line(lines.WELCOME_AND_NEXT, names=greeted) if greeted else host.line(lines.WHO_PLAYS)
    own = _DONE | _OBJECTIONS

    def phones_open() -> bool:
        return host.switchboard.phones_open

    if not phones_open():
        heard = ask(host, question, Expect.NEWCOMER, own=own, until=phones_open, needed=not anybody)
        if heard or not phones_open():
            return heard
    return answer(host, question, Expect.NEWCOMER, None, own=own, until=lambda: host.scene.everyone_here)


def _introduce(host: Host, introductions: Introductions, heard: Heard | None) -> list[Player]:
    """Returns those who are to be greeted."""
    greeted = []
    if command_in(heard) is Command.NOT_A_NAME:
        introductions.drop()
        host.say(lines.MY_MISTAKE)
    elif command_in(heard) is Command.WRONG and introductions.newest:
        greeted.append(introductions.correct())
    while isinstance(heard, Newcomer):  # several can be given in one breath
        greeted.append(introductions.take(heard))
        heard = host.waiting(Newcomer)
    return [player for player in greeted if player]
