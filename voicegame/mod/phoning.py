"""Letting phones in, and waiting for them."""

from voicegame.dialogue.host import Host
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
        host.say(lines.PHONES_OPEN, address=Figures(address), code=Figures(code))


def wait_for_phones(host: Host) -> None:
    game = host.game

    def ready() -> bool:
        return host.scene.everyone_here or not game.phone_code or set(game.present) <= set(game.seats)

    own = {Command.CARRY_ON, Command.PLAY}
    host.say(lines.PHONES_READY)
    while (heard := host.hear(Expect.OPENING, None, own=own, until=ready)) and command_in(heard) not in own:
        host.repeat_if_asked(heard)
