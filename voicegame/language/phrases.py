"""Every phrase that the mod understands, whether spoken or typed."""

import itertools
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

from voicegame.game.player import Player
from voicegame.language.heard import Command, Expect, Heard, Named, No, Number, Order, Yes
from voicegame.language.numbers import cardinal, ordinal
from voicegame.plain import folded

POSITIONS = {number: cardinal(number) for number in range(1, 14)}
_GOALS = {number: cardinal(number) for number in (*range(3, 17), 18, 20, 21, 25, 30, 40, 50)}
_FEW = {number: cardinal(number) for number in range(1, 6)}

HESITATIONS = ("um", "uh", "er", "oh", "hmm", "and", "please")  # ignored around anything else

# Phrases are separated by commas. {n} is a position, {few} is one to five, {goal} is a goal and {name} a player.
_YES = "yes, yeah, yep, yes it is, that's right, correct, okay, sure"
_NO = "no, nope, no thanks, no thank you, no it isn't"
_NUMBER = "{n}, number {n}, I'll take {n}, I'll take number {n}, I vote for {n}, I vote for number {n}, I said {n}"
_COMMANDS = {
    Command.REPEAT: "repeat, repeat that, say that again, say it again, read it again, one more time, what was that",
    Command.READ: "read number {n}, read number {n} again, repeat number {n}, what was number {n}, number {n} again, "
    "read them again, read them all again",
    Command.SPELL: "spell it, spell that, spell it again, spell the word, how do you spell it, how do you spell that, "
    "what's the word, what was the word",
    Command.KNOWN: "we know that one, I know that one, we know that word, I know that word, I know this word, "
    "we've had that one, another word, new word",
    Command.SCORES: "scores, the scores, what's the score, what are the scores, who's winning, tell us the scores",
    Command.PAUSE: "pause, pause the game, take a break, wait a minute, hold on a minute, stop reading",
    Command.CARRY_ON: "carry on, go on, continue, resume, keep going, move on, we're ready, I'm ready, next word",
    Command.SLOWER: "slower, slow down, speak slower, more slowly, too fast",
    Command.FASTER: "faster, speed up, speak faster, too slow",
    Command.LOUDER: "louder, speak up, volume up, turn it up, too quiet",
    Command.QUIETER: "quieter, softer, volume down, turn it down, too loud",
    Command.WRONG: "that's wrong, that is wrong, no that's wrong, that's not right, you misheard, I didn't say that, "
    "change my vote",
    Command.UNDO: "undo, undo that, undo the last word, undo the scores",
    Command.NEW_PLAYER: "new player, add a player, another player, I want to join, can I join",
    Command.LEAVING: "{name} is leaving, {name} has left, {name} has to go, remove {name}",
    Command.NO_PHONE: "{name} has no phone, {name} has not got a phone, no phone for {name}",
    Command.USE_PHONES: "use phones, use our phones, let's use phones",
    Command.HELP: "help, help me, what can I say, what can we say, what do we do",
    Command.RULES: "explain the rules, what are the rules, how do you play, how do we play",
    Command.END: "end the game, end game, stop the game, quit the game, finish the game, stop playing",
    Command.ABSTAIN: "I pass, I abstain, no vote, skip me",
    Command.AGAIN: "again, try again, start again, let me try again",
    Command.BLUFF: "bluff for me, you bluff for me, make one up for me",
    Command.WAS_TRUTH: "number {n} was the truth, number {n} was right, that was the truth, mine was right, "
    "a fake was the truth",
    Command.WERE_SAME: "{n} and {n} were the same, those were the same, two were the same, they were the same",
    Command.EVERYONE: "that's everyone, that's everybody, that's all, that's it, nobody else, no one else",
    Command.FICTIONARY: "fictionary, play fictionary",
    Command.DECK_AROUND: "deck around, play deck around",
    Command.GOAL: "play to {goal}, first to {goal}, {goal} points, play to {goal} points",
    Command.CIRCUITS: "{few} circuits, one circuit, {few} rounds, one round",
    Command.ONE_MORE_CIRCUIT: "one more circuit, another circuit, one more round, another round",
    Command.TIME_LIMIT: "{few} minutes to write, one minute to write",
    Command.PLAY: "let's play, let's play a game, let's start, start the game",
}
_ONLY_WHEN = {
    Expect.COMMAND: {Command.PLAY},
    Expect.NUMBER: {Command.ABSTAIN},
    Expect.VERDICT: {Command.WAS_TRUTH, Command.WERE_SAME, Command.ONE_MORE_CIRCUIT, Command.TIME_LIMIT, Command.PLAY},
    Expect.TERMS: {
        Command.FICTIONARY, Command.DECK_AROUND, Command.GOAL, Command.CIRCUITS, Command.TIME_LIMIT, Command.PLAY,
    },
}  # fmt: skip
# Moments that take these commands and none of the everyday ones.
_NOTHING_BUT = {
    Expect.NOTHING: set(),
    Expect.NEWCOMER: {Command.EVERYONE, Command.USE_PHONES, Command.PLAY, Command.HELP, Command.WRONG, Command.END},
    Expect.SPELLING: set(),
    Expect.DICTATION: {Command.BLUFF, Command.SPELL, Command.KNOWN, Command.ABSTAIN, Command.CARRY_ON, Command.PAUSE},
    Expect.READ_BACK: {Command.AGAIN, Command.BLUFF, Command.REPEAT, Command.WRONG},
    Expect.WAKE: {Command.PLAY},
}
_EVERYDAY = set(Command) - {Command.AGAIN, Command.BLUFF, Command.EVERYONE}.union(*_ONLY_WHEN.values())
_TAKES_YES_OR_NO = {Expect.YESNO, Expect.VERDICT, Expect.TERMS, Expect.NEWCOMER, Expect.READ_BACK}


def called(player: Player) -> str:
    """The words by which a player is heard."""
    return folded(player.call or player.name)


@lru_cache(maxsize=32)
def vocabulary(expect: Expect, players: tuple[Player, ...]) -> Mapping[str, Heard]:
    """Each whole phrase that means something at this moment, in lower case with its apostrophes."""
    names = {player.name: called(player) for player in players}
    phrases: dict[str, Heard] = {}
    commands = _NOTHING_BUT.get(expect, _EVERYDAY | _ONLY_WHEN.get(expect, set()))
    for command in sorted(commands):
        phrases |= {text: Order(command, numbers, name) for text, numbers, name in _fill(_COMMANDS[command], names)}
    if expect in _TAKES_YES_OR_NO:
        for answer, ways in ((Yes(), _YES), (No(), _NO)):
            phrases |= dict.fromkeys(ways.split(", "), answer)
    if expect is Expect.NUMBER:
        phrases |= {text: Number(*numbers) for text, numbers, _ in _fill(_NUMBER, names)}
        phrases |= {f"the {ordinal(number)} one": Number(number) for number in POSITIONS}
    if expect is Expect.NAME:
        phrases |= {words: Named(name) for name, words in names.items()}
    return phrases


def _fill(templates: str, names: Mapping[str, str]) -> Iterator[tuple[str, tuple[int, ...], str]]:
    """Each phrase with its numbers and its name."""
    slots = {"n": POSITIONS, "few": _FEW, "goal": _GOALS}
    for template in templates.lower().split(", "):
        pattern = re.sub(r"{\w+}", "{}", template)
        if "{name}" in template:
            yield from ((pattern.format(words), (), name) for name, words in names.items())
            continue
        for numbers in itertools.product(*(slots[slot] for slot in re.findall(r"{(\w+)}", template))):
            if len(set(numbers)) == len(numbers):
                yield pattern.format(*map(cardinal, numbers)), numbers, ""
