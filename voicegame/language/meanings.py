"""What an intent comes to at one moment of the game, given the names and numbers that were said with it."""

from collections.abc import Callable

from voicegame.language import phrases
from voicegame.language.heard import (
    Choice,
    Command,
    Expect,
    Heard,
    Named,
    Newcomer,
    No,
    Number,
    Order,
    Pointed,
    Unclear,
    Unsigned,
    Yes,
)
from voicegame.language.slots import NAME, Parsed

Meaning = tuple[Heard, ...]
TALK, FAKE = "talk", "fake"

_VOTES = ("vote", "vote about", "vote like", "me", "name", "correct")
COMMANDS = {
    **{command.value: command for command in Command},
    "moment": Command.PAUSE, "misnamed": Command.WRONG, "bluff": Command.BLUFF, "was truth": Command.WAS_TRUTH,
    "were same": Command.WERE_SAME, "everyone": Command.EVERYONE, "deck around": Command.DECK_AROUND,
    "rounds": Command.CIRCUITS, "one more round": Command.ONE_MORE_CIRCUIT, "guessing": Command.GUESSING,
    "play": Command.PLAY, "correct": Command.WRONG,
}  # fmt: skip
_VOICE = {Command.SLOWER, Command.FASTER, Command.LOUDER, Command.QUIETER}
# Free wording is surer than a match of sounds, so these moments take more of it than of their own phrases.
_ALSO = {
    Expect.NEWCOMER: {
        *phrases.TERMS, *phrases.EXTRAS, *_VOICE, Command.RULES, Command.REPEAT, Command.PAUSE, Command.TIME_LIMIT
    },
    Expect.DICTATION: phrases.EVERYDAY - {Command.WRONG, Command.UNDO, Command.READ},
    Expect.NAME_CHECK: {*_VOICE, Command.REPEAT, Command.PAUSE},
    Expect.READ_BACK: {*_VOICE, Command.PAUSE},
    Expect.WAY_OUT: {*_VOICE, Command.PAUSE, Command.ABSTAIN},
}  # fmt: skip
_ASKED_FOR = {
    Expect.NAME: ("name",),
    Expect.NUMBER: ("vote", "vote about", "vote like", "correct"),
    Expect.FAVOURITE: ("vote", "vote about", "vote like", "name"),
    Expect.YESNO: ("yes", "no"),
    Expect.READ_BACK: ("yes", "no", "again"),
    Expect.WAY_OUT: ("yes", "no", "again", "paper", "use phones", "bluff"),
    Expect.TERMS: ("yes", "no", "play", "rules", "whisper", "paper", "use phones", "guessing"),
    Expect.NEWCOMER: ("introduce", "everyone"),
    Expect.NAME_CHECK: ("yes", "no", "rename", "introduce"),
    Expect.DICTATION: (FAKE,),
}
_AGREEING = frozenset({"same", "as", "agree", "whatever", "what", "copy"})
_NO_QUESTION = {Expect.NEWCOMER, Expect.OPENING}  # to which "lovely" would be a yes
_AMOUNTS = {Command.GOAL: 1000, Command.CIRCUITS: 100, Command.WORDS: 100, Command.TIME_LIMIT: 60}  # and their most


def asked_for(expect: Expect) -> tuple[str, ...]:
    return _ASKED_FOR.get(expect, ())


def meaning(intent: str, said: Parsed, text: str, expect: Expect, *, hailed: bool) -> Meaning | None:
    """Empty for talk, and None for an intent that has no place at this moment. Once `hailed`, every command has."""
    if expect is Expect.FAVOURITE and (favourite := _favourite(intent, said, text)):
        return favourite
    if intent in (TALK, FAKE):
        return () if intent == TALK or expect is Expect.DICTATION else None
    if answer := _ANSWERS.get(expect, lambda *_: None)(intent, said, text):
        return answer
    if intent in ("yes", "no"):
        return (Yes() if intent == "yes" else No(),) if expect in phrases.TAKES_YES_OR_NO - _NO_QUESTION else None
    command = COMMANDS.get(intent)
    if command is None or not (hailed or command in phrases.commands_at(expect) | _ALSO.get(expect, set())):
        return None
    return (_order(command, intent, said, text),)


def beyond_the_table(meaning: Heard, players: int) -> bool:
    """A word has about as many definitions as players, and "three" is easily taken for "thirteen"."""
    return isinstance(meaning, Number) and meaning.number > max(10, players + 2)


def _choice(intent: str, said: Parsed, text: str) -> Choice | None:
    if said.number is not None and intent != "vote about":
        return Choice(said.number)
    if intent == "vote like" and said.names:
        return Choice(like=said.names[-1])
    return Choice(about=text) if intent in ("vote about", "vote", "correct") and not said.numbers else None


def _number(intent: str, said: Parsed, text: str) -> Meaning | None:
    if intent not in _VOTES:
        return None
    mended_in_passing = len(said.numbers) > 1 and not {"said", "told"} & set(said.tokens[: said.slots[0].at])
    choice, amends = _choice(intent, said, text), intent == "correct" and not mended_in_passing
    if choice is None or (intent == "name" and not said.numbers):
        return (Unclear(),)
    if choice.place is not None and choice.place > 0:
        return (Number(choice.place, amends=amends),)
    return (Pointed(choice, amends=amends),)


def _favourite(intent: str, said: Parsed, text: str) -> Meaning | None:
    """Praise, which at any other moment is only talk, is here the answer."""
    if intent == "no":
        return (Order(Command.ABSTAIN),)
    if intent not in (*_VOTES, TALK, FAKE, "favourite", "introduce"):
        return None
    if len(said.names) == 1 and (said.number is None or (said.numbers == [1] and "number" not in said.tokens)):
        follows = intent == "vote like" and _AGREEING.intersection(said.tokens)
        return (Pointed(Choice(like=said.names[0]) if follows else Choice(by=said.names[0])),)
    described = {"the", "one"} <= set(said.tokens)
    return _number("vote" if said.numbers or described else intent, said, text)


def _name(intent: str, said: Parsed, text: str) -> Meaning | None:
    if intent in ("name", "introduce") and said.names:
        choice = Choice(like=said.followed) if said.followed else _choice("name", said, text)
        return tuple(Named(name, choice) for name in said.names)
    if intent in _VOTES and intent != "correct" and (said.number is not None or not said.numbers):
        return (Unsigned(_choice(intent, said, text)),)
    return None


def _yes_or_no(intent: str, said: Parsed, text: str) -> Meaning | None:
    """A denial is a no, whether it is of a fact or of the mod's hearing."""
    return (No(),) if intent == "wrong" else None


def _way_out(intent: str, said: Parsed, text: str) -> Meaning | None:
    """One player's phone is otherwise spoken of only to say that there is none."""
    denied = any(token in ("no", "not") or token.endswith("nt") for token in said.tokens if token != "want")
    return (Order(Command.USE_PHONES),) if intent == "no phone" and not denied else None


def _newcomer(intent: str, said: Parsed, text: str) -> Meaning | None:
    if intent in ("introduce", "name", "rename", "new player") and said.names:
        names = said.names[-1:] if intent == "rename" else said.names
        return tuple(Newcomer(name, amends=intent == "rename") for name in names)
    return (Unclear(),) if intent in ("introduce", "rename") and NAME not in said.tokens else None


_ANSWERS: dict[Expect, Callable[[str, Parsed, str], Meaning | None]] = {
    Expect.NUMBER: _number,
    Expect.NAME: _name,
    Expect.YESNO: _yes_or_no,
    Expect.WAY_OUT: _way_out,
    Expect.NEWCOMER: _newcomer,
    Expect.NAME_CHECK: _newcomer,
}


def _order(command: Command, intent: str, said: Parsed, text: str) -> Heard:
    if command in _AMOUNTS:
        number = said.amount if said.numbers or command is not Command.TIME_LIMIT else 1
        if command is Command.TIME_LIMIT and number and "seconds" in said.tokens:
            number = -(-number // 60)
        return Order(command, (number,)) if number and 0 < number <= _AMOUNTS[command] else Unclear()
    if command in (Command.LEAVING, Command.NO_PHONE):
        return Order(command, name=next(iter(said.names), ""))
    if command is Command.WERE_SAME:
        return Order(command, tuple(said.numbers) if len(said.numbers) == 2 and min(said.numbers) > 0 else ())
    if command in (Command.READ, Command.WHO_WROTE, Command.WAS_TRUTH) or intent == "correct":
        if said.number is not None and said.number > 0:
            return Order(command, (said.number,))
        described = said.number is None and "one" in said.tokens and "the" in said.tokens
        return Order(command, choice=Choice(about=text) if described else _choice("", said, text))
    return Order(command, brief=intent == "moment")
