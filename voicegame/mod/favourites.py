"""The extra in which each player names the fake that they liked best."""

from functools import partial

from voicegame.dialogue.asking import PATIENCE, answer, objects
from voicegame.dialogue.host import Host
from voicegame.dialogue.polls import passing
from voicegame.dialogue.table import FOR_A_LAUGH, Meanwhile
from voicegame.game import facts
from voicegame.game.scoring import may_favour
from voicegame.game.word import Word
from voicegame.language import lines
from voicegame.language.heard import Command, Expect, Number, Order, command_in
from voicegame.mod import reading
from voicegame.mod.by_number import time_to_object

_ASKS, _MOST_CORRECTIONS = 2, 3
_OWN = {Command.ABSTAIN, Command.CARRY_ON, Command.WRONG, Command.NO_FAVOURITE}


def hold(host: Host, word: Word) -> None:
    """Phones may tap at any time, and whoever has not by their turn is asked."""
    game = host.game
    if not (word.crowned or (game.terms.favourite and any(slip.authors and not slip.real for slip in word.slips))):
        return
    if not word.crowned:
        host.scene.current, host.scene.favouring = None, True
        host.table.prepare(lines.FAVOURS(names=[], authors=host.players(s.authors)) for s in word.slips if s.authors)
        if word is not game.scored[0]:
            host.say(lines.FAVOURITES)
        while game.terms.favourite and (waiting := game.yet_to_favour(word)):
            _take(host, word, waiting[0])
        host.scene.favouring = False
        if not game.terms.favourite:
            return
        host.sitting.record(facts.Crowned(word.number))
    _announce(host, word)


def _take(host: Host, word: Word, name: str) -> None:
    for _ in range(_MOST_CORRECTIONS):
        position = _ask(host, word, name)
        if name in word.favourites and position is None:  # it was tapped meanwhile
            return
        if position is None or _stands(host, word, name, position):
            break
    else:
        position = None
        host.say(lines.ABSTAINS, name=host.player(name))
    host.sitting.record(facts.Favoured(word.number, name, position))


def _ask(host: Host, word: Word, name: str) -> int | None:
    question = host.line(lines.WHICH_FAVOURITE, name=host.player(name))
    settled = partial(_settled, host, word, name)
    for _ in range(_ASKS):
        heard = answer(host, question, Expect.FAVOURITE, PATIENCE, own=_OWN, until=settled, buttons=passing(name))
        if isinstance(heard, Order) and heard.command is Command.NO_FAVOURITE:
            host.obey(heard)
        typed_nothing = heard is None and not host.table.spoken and name not in host.game.seats
        if settled() or typed_nothing or command_in(heard) in (Command.ABSTAIN, Command.CARRY_ON):
            break
        question = lines.FAVOURITE_AGAIN(name=host.player(name))
        if isinstance(heard, Number) and heard.number in reading.positions(word):
            if may_favour(name, word.slips[heard.number - 1]):
                return heard.number
            host.say(lines.ANOTHERS_FAKE)
    else:
        host.say(lines.ABSTAINS, name=host.player(name))
    return None


def _settled(host: Host, word: Word, name: str) -> bool:
    return not host.game.terms.favourite or name not in host.game.yet_to_favour(word)


def _stands(host: Host, word: Word, name: str, position: int) -> bool:
    """It is said back, as any vote is."""
    authors = host.players(word.slips[position - 1].authors)
    line = (lines.FAVOURS if authors else lines.FAVOURS_MINE)(names=[host.player(name)], authors=authors)
    host.tell(line, meanwhile=Meanwhile(Expect.YESNO, objects))
    return not objects(host.window(Expect.YESNO, time_to_object(host), own={Command.WRONG, Command.CARRY_ON}))


def _announce(host: Host, word: Word) -> None:
    best = word.most_favoured
    if len(best) != 1:
        host.say(lines.FAVOURITES_TIED if best else lines.NO_FAVOURITE)
        return
    slip, host.scene.current = word.slips[best[0] - 1], best[0]
    wording = lines.THE_FAVOURITE if slip.authors else lines.MINE_IS_FAVOURITE
    host.tell(wording(text=slip.text, authors=host.players(slip.authors)), meanwhile=Meanwhile(hold=FOR_A_LAUGH))
