"""Choosing the rule set and the goal aloud."""

from dataclasses import replace

from voicegame.dialogue.host import Host
from voicegame.game import facts
from voicegame.game.rules import RULES
from voicegame.language import lines
from voicegame.language.heard import Command, Expect, Heard
from voicegame.language.wording import Line


def counted(count: int, thing: str) -> str:
    return f"{count} {thing}{'' if count == 1 else 's'}"


def explain(host: Host, _: Heard | None = None) -> None:
    host.say(lines.HOW_TO_PLAY, points=counted(host.game.rules.truth_points, "point"))


def summary(host: Host) -> Line:
    game = host.game
    if game.terms.goal is not None:
        return lines.TO_GOAL(title=game.rules.title, goal=game.terms.goal)
    return lines.TO_CIRCUITS(title=game.rules.title, words=counted(game.terms.circuits * len(game.present), "word"))


def agree(host: Host) -> None:
    if host.confirm(lines.OFFER_RULES):
        explain(host)
    choices = {Command.FICTIONARY, Command.DECK_AROUND, Command.GOAL, Command.CIRCUITS}
    own = {*choices, Command.PLAY, Command.CARRY_ON}
    while True:
        other = next(rules.title for rules in RULES.values() if rules is not host.game.rules)
        host.tell(summary(host))
        heard = host.ask(host.line(lines.TERMS_AGREED, other=other), Expect.TERMS, own=own)
        if heard and heard.value == "no":
            heard = host.ask(lines.WHICH_TERMS(), Expect.TERMS, own=own)
        if heard is None or heard.command not in choices:
            return
        _change(host, heard)


def set_time_limit(host: Host, heard: Heard) -> None:
    minutes = int(heard.about[0]) if heard.about else 1
    host.record(facts.Agreed(replace(host.game.terms, writing_seconds=60 * minutes)))
    host.say(lines.TIME_LIMIT_SET, minutes=counted(minutes, "minute"))


def _change(host: Host, heard: Heard) -> None:
    terms = host.game.terms
    number = int(heard.about[0]) if heard.about else 1
    if heard.command is Command.GOAL:
        terms = replace(terms, goal=number)
    elif heard.command is Command.CIRCUITS:
        terms = replace(terms, goal=None, circuits=number)
    else:
        rules = RULES[str(heard.value)]
        terms = replace(terms, rules=str(heard.value), voting=rules.voting, goal=rules.goal)
    host.record(facts.Agreed(terms))
