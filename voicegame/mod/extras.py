"""Children's words, the favourite fake and the double finale, which the table may ask for between any two words."""

from dataclasses import replace
from typing import Any

from voicegame.dialogue.host import Host
from voicegame.dialogue.table import Restart
from voicegame.game import facts
from voicegame.game.suiting import Aspect
from voicegame.language import lines
from voicegame.language.heard import Command, Order
from voicegame.language.wording import Line, Wording

_SWITCHES: dict[Command, tuple[Aspect, dict[str, Any], Wording]] = {
    Command.CHILDREN: (Aspect.CHILDREN, {"children": True}, lines.FOR_CHILDREN),
    Command.ALL_WORDS: (Aspect.CHILDREN, {"children": False}, lines.FROM_ALL_WORDS),
    Command.FAVOURITE: (Aspect.FAVOURITE, {"favourite": True}, lines.WITH_FAVOURITE),
    Command.NO_FAVOURITE: (Aspect.FAVOURITE, {"favourite": False}, lines.NO_FAVOURITES),
    Command.FINALE: (Aspect.FINALE, {"finale": True}, lines.WITH_FINALE),
    Command.NO_FINALE: (Aspect.FINALE, {"finale": False}, lines.NO_FINALE),
}


def switch(host: Host, order: Order) -> None:
    game, (aspect, change, wording) = host.game, _SWITCHES[order.command]
    if order.command is Command.FINALE and game.terms.goal is not None:
        host.say(lines.NO_LAST_WORD)
        return
    if aspect is Aspect.FINALE and game.last_word and game.last_word.slips:
        host.say(lines.TOO_LATE_TO_DOUBLE)
        return
    host.sitting.chosen.add(aspect)
    host.sitting.record(facts.Agreed(replace(game.terms, **change)))
    host.say(_for_children(host) if order.command is Command.CHILDREN else wording)
    fresh = [word for word in game.in_play if not word.under_way]
    choosing = order.command is Command.CHILDREN and host.sitting.dealer.marks_children
    for word in (word for word in fresh if choosing and not word.card.children):
        host.sitting.record(facts.Discarded(word.number))
    if fresh:  # so that they are dealt, and doubled, on the new terms
        raise Restart


def switches(host: Host) -> dict[str, Command]:
    """Labels for buttons, each with the command that turns one extra on or off."""
    terms = host.game.terms
    offered = [
        ("All the words", Command.ALL_WORDS) if terms.children else ("Children’s words", Command.CHILDREN),
        ("No favourites", Command.NO_FAVOURITE) if terms.favourite else ("Favourite fake", Command.FAVOURITE),
    ]
    if terms.goal is None:
        offered.append(("No finale", Command.NO_FINALE) if terms.finale else ("Double finale", Command.FINALE))
    return dict(offered)


def in_force(host: Host) -> list[Line]:
    terms = host.game.terms
    wordings = (_for_children(host), lines.WITH_FAVOURITE, lines.WITH_FINALE)
    wanted = (terms.children, terms.favourite, terms.finale and terms.goal is None)
    return [wording() for wording, on in zip(wordings, wanted, strict=True) if on]


def _for_children(host: Host) -> Wording:
    return lines.FOR_CHILDREN if host.sitting.dealer.marks_children else lines.NONE_FOR_CHILDREN
