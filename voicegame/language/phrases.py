"""The closed vocabulary: phrases that are listened for as sounds, and so are heard quickly and without the extras."""

import itertools
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

from voicegame.game.player import Player
from voicegame.language.heard import MEETING, Choice, Command, Expect, Heard, Named, No, Number, Order, Pointed, Yes
from voicegame.language.numbers import cardinal, ordinal
from voicegame.plain import folded

POSITIONS = {number: cardinal(number) for number in range(1, 14)}
_GOALS = {number: cardinal(number) for number in (*range(3, 17), 18, 20, 21, 25, 30, 40, 50)}
_FEW = {number: cardinal(number) for number in range(1, 6)}

HESITATIONS = ("um", "uh", "er", "oh", "hmm", "and", "please")  # ignored around anything else
_HESITATING = re.compile(r"^(?:(?:{0}) )+|(?: (?:{0}))+$".format("|".join(HESITATIONS)))

# Phrases are separated by commas. {n} is a position, {few} is one to five, {goal} is a goal and {name} a player.
_YES = "yes, yeah, yep, yes it is, that's right, correct, okay, sure"
_NO = "no, nope, no thanks, no thank you, no it isn't"
_NUMBER = "{n}, number {n}, I'll take {n}, I'll take number {n}, I vote for {n}, I vote for number {n}, I said {n}"
_AUTHOR = "{name}, {name} is, {name} is one, the one by {name}"  # "Tom is" stands in for the sound of "Tom's"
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
    Command.EVERYONE: "that's everyone, that's everybody, that's all, that's it, nobody else, no one else, "
    "that's all of us",
    Command.FICTIONARY: "fictionary, play fictionary",
    Command.DECK_AROUND: "deck around, play deck around",
    Command.GOAL: "play to {goal}, first to {goal}, {goal} points, play to {goal} points",
    Command.CIRCUITS: "{few} circuits, one circuit, {few} rounds, one round",
    Command.ONE_MORE_CIRCUIT: "one more circuit, another circuit, one more round, another round",
    Command.TIME_LIMIT: "{few} minutes to write, one minute to write",
    Command.WORDS: "{goal} words, play {goal} words",
    Command.SHORTER: "a shorter game, make it shorter",
    Command.LONGER: "a longer game, make it longer",
    Command.WHISPER: "whisper, we'll whisper",
    Command.PAPER: "paper, on paper, use paper",
    Command.GUESSING: "just guessing, guessing, just guess",
    Command.CHILDREN: "children's words, words for children",
    Command.ALL_WORDS: "use the whole deck, use all the words",
    Command.FAVOURITE: "play favorite fake, favorite fake",
    Command.NO_FAVOURITE: "stop the favorites, no more favorites",
    Command.FINALE: "double finale, last word counts double",
    Command.NO_FINALE: "cancel the finale, no more finale",
    Command.PLAY: "let's play, let's play a game, let's start, start the game, let's play again",
    Command.NOT_A_NAME: "that wasn't a name, that's not a name",
    Command.WHO_WROTE: "who wrote that, who wrote number {n}",
    Command.WHOSE_TURN: "whose turn is it, who are we waiting for",
    Command.WORDS_LEFT: "how many words are left, how many words to go",
}
# Too short for any moment but the one at which they are offered.
_OFFERED = {
    Expect.TERMS: {Command.USE_PHONES: "phones", Command.RULES: "rules, the rules"},
    Expect.WAY_OUT: {Command.USE_PHONES: "phone, a phone, my phone", Command.BLUFF: "bluff, you bluff, a bluff"},
}
TERMS = frozenset({
    Command.FICTIONARY, Command.DECK_AROUND, Command.GOAL, Command.CIRCUITS, Command.WORDS, Command.SHORTER,
    Command.LONGER, Command.WHISPER, Command.PAPER, Command.GUESSING,
})  # fmt: skip
EXTRAS = frozenset({
    Command.CHILDREN, Command.ALL_WORDS, Command.FAVOURITE, Command.NO_FAVOURITE, Command.FINALE, Command.NO_FINALE,
})  # fmt: skip
_ONLY_WHEN = {
    Expect.COMMAND: {Command.PLAY},
    Expect.NUMBER: {Command.ABSTAIN},
    Expect.FAVOURITE: {Command.ABSTAIN, Command.NO_FAVOURITE},
    Expect.VERDICT: {
        Command.WAS_TRUTH, Command.WERE_SAME, Command.WHO_WROTE, Command.ONE_MORE_CIRCUIT, Command.TIME_LIMIT,
        Command.PLAY, *EXTRAS,
    },
    Expect.TERMS: {*TERMS, *EXTRAS, Command.TIME_LIMIT, Command.PLAY},
    Expect.OPENING: {*TERMS, *EXTRAS, Command.ONE_MORE_CIRCUIT, Command.TIME_LIMIT, Command.PLAY},
}  # fmt: skip
# Moments that take these commands and none of the everyday ones.
_NOTHING_BUT = {
    Expect.NOTHING: set(),
    Expect.NEWCOMER: {
        Command.EVERYONE, Command.USE_PHONES, Command.PLAY, Command.HELP, Command.WRONG, Command.END,
        Command.NOT_A_NAME, Command.FICTIONARY, Command.DECK_AROUND, Command.GOAL,
    },
    Expect.NAME_CHECK: {Command.EVERYONE, Command.WRONG, Command.NOT_A_NAME},
    Expect.SPELLING: {Command.NOT_A_NAME},
    Expect.DICTATION: {Command.BLUFF, Command.SPELL, Command.KNOWN, Command.ABSTAIN, Command.CARRY_ON, Command.PAUSE},
    Expect.READ_BACK: {Command.AGAIN, Command.BLUFF, Command.REPEAT, Command.WRONG},
    Expect.WAY_OUT: {Command.PAPER, Command.USE_PHONES, Command.BLUFF, Command.AGAIN, Command.REPEAT},
    Expect.WAKE: {Command.PLAY},
}  # fmt: skip
EVERYDAY = frozenset(_COMMANDS).difference(
    {Command.AGAIN, Command.BLUFF, Command.EVERYONE, Command.NOT_A_NAME}, *_ONLY_WHEN.values()
)
TAKES_YES_OR_NO = {
    Expect.YESNO, Expect.VERDICT, Expect.TERMS, Expect.OPENING, Expect.READ_BACK, Expect.WAY_OUT, *MEETING
}  # fmt: skip


def commands_at(expect: Expect) -> frozenset[Command]:
    return frozenset(_NOTHING_BUT.get(expect, EVERYDAY | _ONLY_WHEN.get(expect, set())))


def called(player: Player) -> str:
    """The words by which a player is heard."""
    return folded(player.call or player.name)


@lru_cache(maxsize=32)
def vocabulary(expect: Expect, players: tuple[Player, ...]) -> Mapping[str, Heard]:
    """Each whole phrase that means something at this moment, in lower case with its apostrophes."""
    names = {player.name: called(player) for player in players}
    phrases: dict[str, Heard] = {}
    for command in sorted(commands_at(expect)):
        phrases |= {text: Order(command, numbers, name) for text, numbers, name in _fill(_COMMANDS[command], names)}
    phrases |= {text: Order(command) for command, ways in _OFFERED.get(expect, {}).items() for text in ways.split(", ")}
    if expect in TAKES_YES_OR_NO:
        for answer, ways in ((Yes(), _YES), (No(), _NO)):
            phrases |= dict.fromkeys(ways.split(", "), answer)
    if expect is Expect.FAVOURITE:
        phrases |= {text: Pointed(Choice(by=name)) for text, _, name in _fill(_AUTHOR, names)}
    if expect in (Expect.NUMBER, Expect.FAVOURITE):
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


def look_up(text: str, expect: Expect, players: tuple[Player, ...]) -> tuple[Heard, ...]:
    """What a text means if the whole of it is one phrase, or a run of names."""
    meanings = _folded_vocabulary(expect, players)
    words = folded(text).split()
    if expect is Expect.NAME and (names := _run_of_names(words, meanings)):
        return tuple(names)
    counted = " ".join(cardinal(int(word)) if word.isdecimal() and len(word) < 3 else word for word in words)
    ways = (" ".join(words), counted, _HESITATING.sub("", counted))
    return next(((meanings[phrase],) for phrase in ways if phrase in meanings), ())


@lru_cache(maxsize=32)
def _folded_vocabulary(expect: Expect, players: tuple[Player, ...]) -> Mapping[str, Heard]:
    return {folded(text): meaning for text, meaning in vocabulary(expect, players).items()}


def _run_of_names(words: list[str], meanings: Mapping[str, Heard]) -> list[Heard]:
    """Empty unless every word is part of a name or a hesitation."""
    names: list[Heard] = []
    while words:
        for length in range(min(len(words), 4), 0, -1):  # "Mary Jo" before "Mary"
            if isinstance(meaning := meanings.get(" ".join(words[:length])), Named):
                names.append(meaning)
                break
        else:
            if words[0] not in HESITATIONS:
                return []
        words = words[length:]
    return names
