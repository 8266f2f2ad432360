"""Asking one player for a number: voting in turn, asking the missing, and putting a vote right."""

from functools import partial

from voicegame.dialogue.asking import PATIENCE, answer, ask, confirm, objects
from voicegame.dialogue.host import Host
from voicegame.dialogue.polls import YES_NO, Buttons, named, numbered, passing
from voicegame.dialogue.table import Meanwhile
from voicegame.game.rules import Voting
from voicegame.language import lines
from voicegame.language.heard import Command, Expect, Heard, Named, Number, Order, Unclear, Yes, command_in
from voicegame.mod import reading
from voicegame.mod.ballot import Ballot

_TIME_TO_OBJECT = 1.1
_PATIENCE_WITH_A_PHONE = 25.0  # its owner may be reading rather than listening
_TIME_FOR_A_YES = 2.0
_TO_SAY_A_NUMBER = 0.6
_ASKS = 2
_OBJECTIONS = Meanwhile(Expect.YESNO, objects)


def time_to_object(host: Host) -> float:
    """Typed, an objection can wait for the next prompt."""
    return _TIME_TO_OBJECT if host.table.spoken else 0.0


def take_vote(ballot: Ballot, name: str) -> bool:
    """Ask twice at most; without a vote the player abstains. Returns false if there was no sign of them."""
    host = ballot.host
    misheard_twice = ballot.corrections[name] >= _ASKS and host.table.spoken
    present = misheard_twice or _ask_for_number(ballot, name)
    if name in ballot.missing and present:
        _count_up(ballot, name)
    if name in ballot.missing:
        ballot.cast(name, None)
    _say_back(ballot)
    return present


def _say_back(ballot: Ballot) -> None:
    host = ballot.host
    while ballot.say_back(meanwhile=_OBJECTIONS):
        heard = host.window(Expect.YESNO, time_to_object(host), own={Command.WRONG, Command.CARRY_ON, Command.REPEAT})
        if ballot.amend(heard):
            continue
        if objects(heard) and not ballot.take_back():
            find_the_wrong_vote(ballot, heard)
        elif heard and not command_in(heard):  # even a yes: "that's wrong" is very like "that's right"
            ballot.suspect()
        host.repeat_if_asked(heard)
        break


def ask_which(ballot: Ballot, name: str, positions: tuple[int, ...]) -> None:
    """The name came in the middle of a definition. Without an answer, the player's vote stays as it was."""
    question = lines.WHICH_OF_TWO(name=ballot.host.player(name), one=positions[0], other=positions[1])
    own, buttons = {Command.WRONG, Command.CARRY_ON}, Buttons(numbered(positions), to=name)
    put = partial(answer, ballot.host, question, Expect.NUMBER, PATIENCE / 2, own=own, buttons=buttons)
    if command_in(heard := put()) is Command.WRONG:
        find_the_wrong_vote(ballot)
        heard = put()
    if isinstance(heard, Number) and heard.number in reading.positions(ballot.word):
        ballot.cast(name, heard.number)


def check_shaky_votes(ballot: Ballot) -> None:
    """In noise, a yes or no after the tone is heard far more surely than an objection out of the blue."""
    host, votes = ballot.host, ballot.word.votes
    for name in host.game.voters(ballot.word):
        if name in ballot.shaky and (position := votes.get(name)) and host.table.spoken and name not in host.game.seats:
            ballot.shaky.remove(name)
            if _is_it_right(host, name, position) is False:
                ballot.withdraw(name)


def _is_it_right(host: Host, name: str, position: int) -> bool | None:
    question = lines.VOTE_RIGHT(name=host.player(name), position=position)
    heard = ask(host, question, Expect.YESNO, own={Command.WRONG}, buttons=Buttons(YES_NO, to=name))
    return None if heard is None else isinstance(heard, Yes)


def find_the_wrong_vote(ballot: Ballot, objection: Heard | None = None) -> None:
    """Somebody objected, but not straight after a say-back. Their vote is withdrawn and taken again."""
    host = ballot.host
    voters = [name for name in host.game.voters(ballot.word) if name in ballot.word.votes]
    if not voters:
        return
    buttons = Buttons({**named(voters), "Never mind": Order(Command.CARRY_ON)})
    heard = answer(host, lines.WHOSE_VOTE(), Expect.NAME, own={Command.CARRY_ON, Command.WRONG}, buttons=buttons)
    if heard is None or command_in(heard) is Command.CARRY_ON:
        return
    if isinstance(heard, Named) and heard.name in host.game.voters(ballot.word):
        name: str | None = heard.name
    else:
        name = next((name for name in voters if confirm(host, lines.IS_IT_YOURS, name=host.player(name))), None)
    if name:
        ballot.withdraw(name)
        if (
            isinstance(objection, Order)
            and objection.numbers
            and objection.numbers[0] in reading.positions(ballot.word)
        ):
            ballot.cast(name, objection.numbers[0])
            _say_back(ballot)
        else:
            take_vote(ballot, name)


def _ask_for_number(ballot: Ballot, name: str) -> bool:
    host, word = ballot.host, ballot.word
    patience = _PATIENCE_WITH_A_PHONE if name in host.game.seats else PATIENCE
    own = {Command.WRONG, Command.ABSTAIN, Command.REPEAT, Command.CARRY_ON}
    asks, spoke, heard = 0, False, None
    while asks < _ASKS and name in ballot.missing:
        again = lines.NUMBER_MISSED if isinstance(heard, Unclear) else lines.WHICH_NUMBER_AGAIN
        wording = again if asks else lines.WHICH_NUMBER
        question = wording(name=host.player(name), count=len(word.slips))
        put = partial(answer, host, question, Expect.NUMBER, patience, own=own, buttons=passing(name))
        heard = put(until=lambda: name not in ballot.missing)
        spoke |= heard is not None
        if command_in(heard) is Command.REPEAT:
            reading.read_all(host, word)
        elif command_in(heard) is Command.WRONG:
            find_the_wrong_vote(ballot, heard)
        elif command_in(heard):
            ballot.cast(name, None)
        elif isinstance(heard, Number) and heard.number in reading.positions(word):
            voter = (heard.amends and not asks and _voter_before(ballot, name)) or name
            ballot.cast(voter, heard.number)
            if voter != name:
                _say_back(ballot)
        else:
            asks += 1
    return spoke or name not in ballot.missing


def _voter_before(ballot: Ballot, asked: str) -> str | None:
    """Whose "oops, I meant three" it was, if it was not from the player who has been asked."""
    host, before = ballot.host, ballot.just_said
    if before is None or before == asked or ballot.corrections[asked] or host.game.terms.voting is not Voting.IN_TURN:
        return None
    return before if not host.table.spoken or confirm(host, lines.CHANGE_FOR, name=host.player(before)) else None


def _count_up(ballot: Ballot, name: str) -> None:
    """For a voice whose numbers cannot be made out, one word at the right moment is enough."""
    host = ballot.host
    if not host.table.spoken:
        return
    known = host.table.knows_voice(host.player(name))  # then their name is the word that is heard most surely
    expect = Expect.NAME if known else Expect.YESNO
    host.say(lines.COUNT_UP_TO_A_NAME if known else lines.COUNT_UP, name=host.player(name))
    for position in reading.positions(ballot.word):
        question = lines.THIS_ONE(position=position, name=host.player(name))
        put = partial(answer, host, question, expect, _TIME_FOR_A_YES, buttons=Buttons({}))  # a phone has the list
        heard = put(until=lambda: name not in ballot.missing)
        if isinstance(heard, Unclear):
            heard = put()
        if isinstance(heard, Named) and heard.name == name:
            late = heard.start < host.table.began + _TO_SAY_A_NUMBER
            meant = position - 1 if late else position
        else:  # babble has yeses in it
            meant = position if isinstance(heard, Yes) and _is_it_right(host, name, position) else 0
        if meant:
            ballot.cast(name, meant)
            ballot.shaky.discard(name)
        if name not in ballot.missing:
            return
