"""Every phrase that the mod understands, whether spoken or typed."""

import itertools
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from voicegame.game.player import Player
from voicegame.language.heard import Command, Expect, Heard, Kind
from voicegame.plain import folded

_COUNTING = "one two three four five six seven eight nine ten eleven twelve thirteen"
POSITIONS = dict(enumerate(_COUNTING.split(), 1))
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth"
_GOALS = {n: word for n, word in POSITIONS.items() if n >= 3} | {
    14: "fourteen", 15: "fifteen", 16: "sixteen", 18: "eighteen", 20: "twenty", 21: "twenty one", 25: "twenty five",
    30: "thirty", 40: "forty", 50: "fifty",
}  # fmt: skip
_FEW = {n: POSITIONS[n] for n in range(1, 6)}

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
        phrases |= {text: Heard(Kind.COMMAND, command, about) for text, about in _fill(_COMMANDS[command], names)}
    if expect in _TAKES_YES_OR_NO:
        for answer, ways in (("yes", _YES), ("no", _NO)):
            phrases |= {text: Heard(Kind.YESNO, answer) for text, _ in _fill(ways, names)}
    if expect is Expect.NUMBER:
        phrases |= {text: Heard(Kind.NUMBER, about[0]) for text, about in _fill(_NUMBER, names)}
        phrases |= {f"the {nth} one": Heard(Kind.NUMBER, n) for n, nth in enumerate(_ORDINALS.split(), 1)}
    if expect is Expect.NAME:
        phrases |= {words: Heard(Kind.NAME, name) for name, words in names.items()}
    return phrases


def understand(text: str, expect: Expect, players: Sequence[Player]) -> list[Heard]:
    """What a whole utterance means: one phrase, or a run of names. Anything more is table talk and means nothing."""
    meanings = _folded_vocabulary(expect, tuple(players))
    words = folded(text).split()
    if expect is Expect.NAME and (names := _run_of_names(words, meanings)):
        return names
    counted = " ".join((POSITIONS | _GOALS).get(int(w), w) if w.isdecimal() and len(w) < 3 else w for w in words)
    for phrase in (" ".join(words), counted, _without_hesitations(counted)):
        if phrase in meanings:
            return [meanings[phrase]]
    return []


@lru_cache(maxsize=32)
def _folded_vocabulary(expect: Expect, players: tuple[Player, ...]) -> Mapping[str, Heard]:
    return {folded(text): meaning for text, meaning in vocabulary(expect, players).items()}


def _fill(templates: str, names: Mapping[str, str]) -> Iterator[tuple[str, tuple[str | int, ...]]]:
    slots: dict[str, list[tuple[str | int, str]]] = {
        "n": [*POSITIONS.items()], "few": [*_FEW.items()], "goal": [*_GOALS.items()], "name": [*names.items()],
    }  # fmt: skip
    for template in templates.lower().split(", "):
        pattern = re.sub(r"{\w+}", "{}", template)
        for filling in itertools.product(*(slots[slot] for slot in re.findall(r"{(\w+)}", template))):
            values = tuple(value for value, _ in filling)
            if len(set(values)) == len(values):
                yield pattern.format(*(words for _, words in filling)), values


def _without_hesitations(phrase: str) -> str:
    any_of = "|".join(HESITATIONS)
    return re.sub(rf"^(?:(?:{any_of}) )+|(?: (?:{any_of}))+$", "", phrase)


def _run_of_names(words: list[str], meanings: Mapping[str, Heard]) -> list[Heard]:
    """Empty unless every word is part of a name or a hesitation."""
    names: list[Heard] = []
    while words:
        for length in range(min(len(words), 4), 0, -1):  # "Mary Jo" before "Mary"
            meaning = meanings.get(" ".join(words[:length]))
            if meaning and meaning.kind is Kind.NAME:
                names.append(meaning)
                break
        else:
            if words[0] not in HESITATIONS:
                return []
        words = words[length:]
    return names
