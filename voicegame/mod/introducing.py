"""Getting a newcomer's name right: greet, ask only in doubt, hear it again, and spell it as a late resort."""

from dataclasses import replace

from voicegame.dialogue.asking import ask, confirm, objects
from voicegame.dialogue.host import Host
from voicegame.dialogue.polls import YES_NO, Buttons
from voicegame.game import facts
from voicegame.game.card import Card
from voicegame.game.player import Player, namesake, objection
from voicegame.language import lines
from voicegame.language.heard import Command, Expect, Guess, Heard, Newcomer, Yes, command_in
from voicegame.mod import seating
from voicegame.mod.sayings import Sayings
from voicegame.plain import plain

SURE, _WORTH_ASKING = 0.6, 0.15  # beliefs in a name: to greet by it, and to ask about it
_NEAR_MISS = 0.04  # the belief in a new name that the last saying must have left, for it to be a correction
_SAYINGS, _SPELLINGS = 3, 2
_WAYS_OUT = {Command.NOT_A_NAME, Command.EVERYONE, Command.PLAY, Command.CARRY_ON}


class Introductions:
    """The newest player is not saved until the next thing is said, so that a misheard name leaves no trace."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self.newest: Player | None = None
        self._guess: Guess | None = None  # by which they were greeted
        self._sayings, self._times_said = Sayings(()), 0

    def take(self, heard: Newcomer) -> Player | None:
        """Somebody new, or the newest again. Returns who is to be greeted."""
        if self.newest and (heard.amends or self._is_second_try(heard, self.newest)):
            return self.correct(heard)
        self.settle()
        self._sayings, self._times_said = Sayings(self._host.sitting.memory.regulars()), 0
        return self._admit(heard)

    def correct(self, heard: Newcomer | None = None) -> Player | None:
        """The newest was greeted by the wrong name."""
        if self._guess:
            self._sayings.reject(self._guess)
        self.drop()
        return self._admit(heard)

    def drop(self) -> None:
        if self.newest and self.newest.name in self._host.game.present:
            self._host.sitting.record(facts.Left(self.newest.name))
        self.newest = None

    def settle(self) -> None:
        if self.newest and self.newest.name not in self._host.game.present:
            self._host.sitting.record(facts.Joined(self.newest))
        self.newest = None

    def _is_second_try(self, heard: Newcomer, newest: Player) -> bool:
        """Somebody who is greeted as Andy may just say "Annie" again."""
        near = heard.guesses and heard.name != newest.name and self._sayings.belief_in(heard.name) > _NEAR_MISS
        return bool(near) and confirm(self._host, lines.INSTEAD_OF, name=Player(heard.name), other=newest)

    def _admit(self, heard: Newcomer | None) -> Player | None:
        host = self._host
        player = self._by_ear(heard) if host.table.spoken else self._as_typed(heard)
        if player and namesake(player.name, host.game.present) and host.table.spoken:
            player = seating.second_of_that_name(host, player)
        if player is None:
            return None
        if reason := objection(player.name, host.game.present):
            host.say(lines.NOTICE, text=reason)
            return None
        name = namesake(player.name, [*host.game.players, *host.sitting.memory.regulars()]) or player.name
        self.newest = seating.told_apart(host, host.sitting.recognised(replace(player, name=name)))
        if host.game.phone_code:  # a phone may be about to claim the seat
            host.sitting.record(facts.Joined(self.newest))
        return self.newest

    def _as_typed(self, heard: Heard | None) -> Player | None:
        heard = heard or ask(self._host, lines.NAME_AGAIN(), Expect.NEWCOMER, own=_WAYS_OUT)
        if not isinstance(heard, Newcomer):
            return None
        name, _, sound = map(plain, heard.name.partition("="))
        return Player(name, sound)

    def _by_ear(self, heard: Heard | None) -> Player | None:
        host = self._host
        while self._times_said < _SAYINGS + _SPELLINGS:
            spelling = self._times_said >= _SAYINGS and heard is None
            heard = heard or self._ask_again(spelling)
            if not isinstance(heard, Newcomer):
                break
            self._sayings.add(heard)
            self._times_said = self._times_said + 1 if heard.name else max(self._times_said + 1, _SAYINGS)
            self._guess = guess = self._sayings.best
            if guess is None or guess.belief < _WORTH_ASKING:
                heard = None
                continue
            heard = self._check(guess, spelling)
            if isinstance(heard, Yes) or (
                isinstance(heard, Newcomer) and heard.name == guess.name and not heard.amends
            ):
                return (None if spelling else host.table.learn(Player(guess.name))) or Player(guess.name)
            if not (objects(heard) or isinstance(heard, Newcomer)):
                break
            self._sayings.reject(guess)
            heard = heard if isinstance(heard, Newcomer) else None
        else:
            host.say(lines.NAME_ESCAPES_ME)
            return seating.under_a_call_name(host)
        self._get_out(heard)
        return None

    def _ask_again(self, spelling: bool) -> Heard | None:
        question, expect = (lines.SPELL_NAME, Expect.SPELLING) if spelling else (lines.NAME_AGAIN, Expect.NEWCOMER)
        return ask(self._host, self._host.line(question), expect, own=_WAYS_OUT)

    def _check(self, guess: Guess, spelt: bool) -> Heard | None:
        """A name that would need a call name is worth a question too."""
        host, player = self._host, Player(guess.name)
        others = [other for other in host.players(host.game.present) if other.name != player.name]
        if guess.belief > SURE and not host.table.clash(player, others):
            return Yes()
        question = (lines.SPELT_RIGHT if spelt else lines.NAME_RIGHT)(name=player, word=Card(player.name, ""))
        return ask(host, question, Expect.NAME_CHECK, own={*_WAYS_OUT, Command.WRONG}, buttons=Buttons(YES_NO))

    def _get_out(self, heard: Heard | None) -> None:
        if command_in(heard) is Command.NOT_A_NAME:
            self._host.say(lines.MY_MISTAKE)
        elif command_in(heard) and self._host.game.present:
            self._host.scene.everyone_here = True
