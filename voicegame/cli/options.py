"""Options that several commands share: a game's terms, and how the mod listens."""

import argparse
import secrets
from collections.abc import Callable

from voicegame.errors import Refusal
from voicegame.game.rules import RULES, Entry, Terms, Voting
from voicegame.game.suiting import Aspect

_ASPECTS = {
    "rules": Aspect.RULES, "voting": Aspect.VOTING, "goal": Aspect.LENGTH, "circuits": Aspect.LENGTH,
    "entry": Aspect.ENTRY, "mod": Aspect.ENTRY, "time_limit": Aspect.TIME, "phones": Aspect.PHONES,
    "children": Aspect.CHILDREN, "favourite": Aspect.FAVOURITE, "finale": Aspect.FINALE,
}  # fmt: skip


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isdecimal() and len(text) < 20 and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(f"must be a whole number from {least} to {most}")
        return int(text)

    return parse


def add_terms_options(parser: argparse.ArgumentParser, entry: Entry) -> None:
    add = parser.add_argument_group("the game").add_argument
    add("--rules", choices=RULES, help="the rule set (default: fictionary)")
    add("--goal", type=whole_number(1, 1000), metavar="POINTS", help="play to this (deck-around: 15)")
    add("--circuits", type=whole_number(1, 100), metavar="N", help="words a player (fictionary: 1)")
    add("--voting", choices=[*map(str, Voting)], help="by name or in turn (default: as the rules have it)")
    add("--entry", choices=[*map(str, Entry)], help=f"how fakes come in (default: {entry})")
    add("--mod", choices=["machine", "rotate"], help="who holds the dictionary (default: machine)")
    add("--batch", type=whole_number(1, 12), default=1, metavar="N", help="words written for at one go")
    add("--time-limit", type=whole_number(10, 3600), metavar="SECONDS", help="for writing (default: none)")
    add("--family", action=argparse.BooleanOptionalAction, default=True, help="no adult cards or rude fakes (default)")
    add("--children", action=argparse.BooleanOptionalAction, help="only cards that suit a nine-year-old")
    add("--favourite", action=argparse.BooleanOptionalAction, help="a point for each word's best-liked fake")
    add("--finale", action=argparse.BooleanOptionalAction, help="the last word counts double, where there is no goal")
    add("--seed", type=int, metavar="N", help="fixes the draw and the shuffle")


def aspects_given(arguments: argparse.Namespace) -> frozenset[Aspect]:
    """These are never suited to the table, nor taken from its last game."""
    return frozenset(aspect for dest, aspect in _ASPECTS.items() if getattr(arguments, dest, None) is not None)


def terms_from(arguments: argparse.Namespace, usual_entry: Entry) -> Terms:
    name = arguments.rules or "fictionary"
    rules, entry = RULES[name], Entry(arguments.entry or usual_entry)
    if arguments.goal and arguments.circuits:
        raise Refusal("a game ends at a --goal or after its --circuits, not both")
    if entry is Entry.PAPER and arguments.mod == "machine":
        raise Refusal("--entry paper needs a player to read the slips in, so it cannot go with --mod machine")
    return Terms(
        rules=name,
        voting=Voting(arguments.voting or rules.voting),
        goal=arguments.goal or (None if arguments.circuits else rules.goal),
        circuits=arguments.circuits or 1,
        entry=entry,
        rotating=arguments.mod == "rotate" or entry is Entry.PAPER,
        batch=1 if entry is Entry.HOUSE else arguments.batch,
        family=arguments.family,
        writing_seconds=arguments.time_limit,
        seed=secrets.randbits(63) if arguments.seed is None else arguments.seed,
        children=bool(arguments.children),
        favourite=bool(arguments.favourite),
        finale=bool(arguments.finale),
    )


def add_listening_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--engine", choices=["vosk", "pocketsphinx"], help="insist on Vosk's help, or do without (default: if found)")
    add("--model", metavar="FOLDER", help="a Vosk model")
    add(
        "--barge-in",
        action=argparse.BooleanOptionalAction,
        help="listen while the mod speaks, or take turns (default: listen, wherever its echo can be removed)",
    )
    add("--echo-delay", type=float, metavar="SECONDS", help="from speaker to microphone (default: measured)")
