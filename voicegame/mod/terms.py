"""Choosing the rule set and the goal aloud."""

from dataclasses import replace

from voicegame.dialogue.asking import ask, confirm
from voicegame.dialogue.host import Host
from voicegame.game import facts
from voicegame.game.rules import RULES
from voicegame.language import lines
from voicegame.language.heard import Command, Expect, No, Order
from voicegame.language.wording import Line


def counted(count: int, thing: str) -> str:
    return f"{count} {thing}{'' if count == 1 else 's'}"


def explain(host: Host, _: Order | None = None) -> None:
    host.say(lines.HOW_TO_PLAY, points=counted(host.game.rules.truth_points, "point"))


def summary(host: Host) -> Line:
    game = host.game
    if game.terms.goal is not None:
        return lines.TO_GOAL(title=game.rules.title, goal=game.terms.goal)
    return lines.TO_CIRCUITS(title=game.rules.title, words=counted(game.terms.circuits * len(game.present), "word"))


def agree(host: Host) -> None:
    if confirm(host, lines.OFFER_RULES):
        explain(host)
    choices = {Command.FICTIONARY, Command.DECK_AROUND, Command.GOAL, Command.CIRCUITS}
    own = {*choices, Command.PLAY, Command.CARRY_ON}
    while True:
        other = next(rules.title for rules in RULES.values() if rules is not host.game.rules)
        host.tell(summary(host))
        heard = ask(host, host.line(lines.TERMS_AGREED, other=other), Expect.TERMS, own=own)
        if isinstance(heard, No):
            heard = ask(host, lines.WHICH_TERMS(), Expect.TERMS, own=own)
        if not isinstance(heard, Order) or heard.command not in choices:
            return
        _change(host, heard)


def set_time_limit(host: Host, order: Order) -> None:
    minutes = order.numbers[0] if order.numbers else 1
    host.sitting.record(facts.Agreed(replace(host.game.terms, writing_seconds=60 * minutes)))
    host.say(lines.TIME_LIMIT_SET, minutes=counted(minutes, "minute"))


def _change(host: Host, order: Order) -> None:
    terms = host.game.terms
    number = order.numbers[0] if order.numbers else 1
    if order.command is Command.GOAL:
        terms = replace(terms, goal=number)
    elif order.command is Command.CIRCUITS:
        terms = replace(terms, goal=None, circuits=number)
    else:
        rules = RULES[order.command.value]
        terms = replace(terms, rules=order.command.value, voting=rules.voting, goal=rules.goal)
    host.sitting.record(facts.Agreed(terms))
