"""After the winner: another game, or good night."""

from voicegame.dialogue.asking import ask
from voicegame.dialogue.host import Host
from voicegame.dialogue.table import Meanwhile, Until
from voicegame.language import lines
from voicegame.language.heard import Command, Expect, Heard, No, Yes, command_in

CHANGES_OF_SEAT = {Command.NEW_PLAYER, Command.LEAVING, Command.USE_PHONES}
_ANSWERS = {Command.PLAY, Command.END, Command.CARRY_ON, Command.ONE_MORE_CIRCUIT, *CHANGES_OF_SEAT}
_LINGER = 15 * 60.0  # seconds for which phones can look at the scores and still ask for more
_LINGER_WHEN_ENDED = 60.0  # by the table itself


def another_game(host: Host) -> Heard | None:
    """What was said, if it means another game. A tap counts as a yes."""
    sitting, heard = host.sitting, None

    def settled() -> bool:
        return sitting.again is not None or not sitting.roster.present

    if not sitting.ending:
        heard = ask(host, lines.PLAY_AGAIN(), Expect.VERDICT, own=_ANSWERS, until=settled)
    if heard is None and sitting.roster.seats and host.game.draws and not settled():
        seconds = _LINGER_WHEN_ENDED if sitting.ending else _LINGER
        heard = _linger(host, seconds, lambda: settled() or not sitting.roster.seats)
    if settled():
        return tapped_again(host)
    return None if isinstance(heard, No) or command_in(heard) is Command.END else heard


def say_good_night(host: Host) -> None:
    host.scene.signed_off = True
    host.tell(lines.GOODBYE(), meanwhile=Meanwhile(until=lambda: bool(host.sitting.again)))


def tapped_again(host: Host) -> Heard | None:
    return Yes() if host.sitting.again and host.sitting.roster.present else None


def _linger(host: Host, seconds: float, settled: Until) -> Heard | None:
    """The table is talking among itself by now, so only a plain request counts aloud."""
    leaves_at, spoken = host.clock + seconds, host.table.spoken
    expect, answers = (Expect.COMMAND, _ANSWERS - {Command.CARRY_ON}) if spoken else (Expect.VERDICT, _ANSWERS)
    host.tell(lines.NO_HURRY(), meanwhile=Meanwhile(until=settled))
    while heard := host.hear(expect, None, own=answers, until=lambda: settled() or host.clock >= leaves_at):
        if command_in(heard) in answers or isinstance(heard, Yes | No):
            break
    return heard
