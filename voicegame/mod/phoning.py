"""Letting phones in, and waiting for them."""

from voicegame.dialogue.host import Host
from voicegame.dialogue.table import Meanwhile
from voicegame.errors import Refusal
from voicegame.game import facts
from voicegame.language import lines
from voicegame.language.heard import Command, Expect, command_in
from voicegame.language.wording import Figures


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
        host.invited, named, started = True, host.switchboard.named_address, host.scene.everyone_here
        wording = lines.PHONES_NAMED if named else lines.PHONES_OPEN
        line = wording(named=Figures(named), address=Figures(address), code=Figures(code))
        host.tell(line, meanwhile=Meanwhile(until=lambda: host.scene.everyone_here and not started))


def wait_for_phones(host: Host) -> None:
    """Until everyone is here, which without phones they are."""
    game = host.game

    def ready() -> bool:
        all_in = bool(game.present) and set(game.present) <= set(game.seats)
        return host.scene.everyone_here or not game.phone_code or all_in

    own = {Command.CARRY_ON, Command.PLAY}
    if not ready():
        host.tell(lines.PHONES_READY(), meanwhile=Meanwhile(until=ready))
        while (heard := host.hear(Expect.OPENING, None, own=own, until=ready)) and command_in(heard) not in own:
            host.repeat_if_asked(heard)
    host.scene.everyone_here = True
