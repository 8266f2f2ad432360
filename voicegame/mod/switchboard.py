"""Phones' requests into facts, and the game into what phones show. Runs between blocks of audio."""

import secrets
from collections.abc import Callable
from dataclasses import replace

from voicegame.dialogue.host import Host
from voicegame.dialogue.remote import Action, Phones, Request
from voicegame.dialogue.table import Restart
from voicegame.errors import Refusal
from voicegame.game import facts, views
from voicegame.game.player import Player, namesake, objection
from voicegame.game.rules import LONGEST_FAKE
from voicegame.game.views import Phase
from voicegame.game.word import Word
from voicegame.language import lines
from voicegame.language.wording import Figures, Line
from voicegame.mod import writing
from voicegame.mod.privately import vet
from voicegame.plain import plain

_CODE_DIGITS = 5
_TOO_LATE = "It is too late for that."


class Switchboard:
    def __init__(self, host: Host, phones: Phones) -> None:
        self._host, self._phones = host, phones
        self._address = self._code = ""  # that are being served
        self._shown: object = None
        self._redrawn = False
        self._actions: dict[Action, Callable[[str, Request], None]] = {
            Action.HAND_IN: self._hand_in,
            Action.BLUFF: self._hand_in,
            Action.KNOW: self._know,
            Action.VOTE: self._vote,
            Action.ANSWER: self._answer,
            Action.GO_ON: self._go_on,
            Action.START: self._start,
            Action.RELEASE: self._release,
        }

    def open(self, *, aloud: bool = True) -> None:
        """Said again, this also frees the seats of those who have played without a phone so far."""
        host = self._host
        code = host.game.phone_code or self._code or "".join(secrets.choice("123456789") for _ in range(_CODE_DIGITS))
        try:
            if code != self._code:
                self._address, self._code = self._phones.open(code), code
        except Refusal as refusal:
            host.tell(lines.NO_PHONES() + lines.NOTICE(text=refusal))
            for name in list(host.game.seats):
                host.record(facts.Seated(name, None))
            return
        if aloud:
            host.record(facts.PhonesOpened(code))
            host.say(lines.PHONES_OPEN, address=Figures(self._address), code=Figures(code))

    def attend(self) -> None:
        if not self._code:
            return
        for request in self._phones.requests():
            try:
                self._grant(request)
            except Refusal as refusal:
                request.settle(str(refusal))
            else:
                self._show()
                request.settle("")
        self._show()
        if self._redrawn:
            self._redrawn = False
            raise Restart

    def _show(self) -> None:
        game, scene = self._host.game, self._host.scene
        state = (
            self._host.revision, scene.phase, scene.word and scene.word.number, scene.read, scene.current,
            len(scene.unmasked), scene.caption, scene.paused, dict(scene.questions), dict(scene.notices),
        )  # fmt: skip
        if state != self._shown:
            self._shown = state
            public = views.public_view(game, scene)
            own = {seat: replace(public, own=views.own_view(game, scene, name)) for name, seat in game.seats.items()}
            self._phones.show(public, own)

    def _grant(self, request: Request) -> None:
        game = self._host.game
        name = next((name for name, seat in game.seats.items() if seat == request.seat), None)
        if game.ended and request.action is not Action.START:
            raise Refusal("This game is over.")
        if request.action is Action.JOIN and name is None:
            self._join(plain(request.text), request.seat)
        elif name is None:
            raise Refusal("This phone has no seat.")
        elif request.action is not Action.JOIN:
            self._actions[request.action](name, request)

    def _join(self, typed: str, seat: str) -> None:
        host, game = self._host, self._host.game
        name = namesake(typed, game.players) or typed
        if name in game.seats:
            raise Refusal(f"{name} is on another phone. If that one is lost, say: {name} has no phone.")
        if name in game.phoneless:
            raise Refusal(f"{name} is playing without a phone. To change that, say: use phones.")
        if any(name in word.fakes and not word.slips for word in game.in_play):
            raise Refusal(f"{name} has handed in a fake already. Try again once the reading starts.")
        if name not in game.present:
            if reason := objection(name, game.present):
                raise Refusal(reason)
            host.record(facts.Joined(game.players.get(name) or host.memory.regulars().get(name) or Player(name)))
        host.record(facts.Seated(name, seat))
        self._announce(lines.ON_PHONE(name=host.player(name)))

    def _announce(self, line: Line) -> None:
        if line not in self._host.news:  # a phone that comes and goes cannot fill the air
            self._host.news.append(line)

    def _open_word(self, name: str, request: Request) -> Word:
        for word in views.open_to_fakes(self._host.game, self._host.scene, name):
            if word.number == request.word:
                return word
        raise Refusal(_TOO_LATE)

    def _hand_in(self, name: str, request: Request) -> None:
        host, word = self._host, self._open_word(name, request)
        text = vet(host, request.text, word.card.word) if request.action is Action.HAND_IN else ""
        if isinstance(text, Line):
            raise Refusal(text.text)
        if word.fakes.get(name) != text:
            writing.hand_in(host, word, name, text)
        host.scene.notices.pop(name, None)

    def _know(self, name: str, request: Request) -> None:
        host = self._host
        word = host.game.words.get(request.word)
        if word is None or not word.settled or word.slips or host.scene.phase not in (Phase.DRAWING, Phase.WRITING):
            raise Refusal(_TOO_LATE)
        host.record(facts.Discarded(word.number))
        host.enter(Phase.DRAWING)
        self._announce(lines.KNOWS_IT(name=host.player(name)))
        self._redrawn = True

    def _vote(self, name: str, request: Request) -> None:
        host, word = self._host, self._host.scene.word
        if word is None or word.number != request.word or not views.may_vote(host.game, host.scene, name):
            raise Refusal("You cannot vote just now.")
        if not 1 <= request.number <= len(word.slips):
            raise Refusal("There is no such definition.")
        if word.votes.get(name) != request.number:
            host.record(facts.Voted(word.number, name, request.number))

    def _answer(self, name: str, request: Request) -> None:
        question = self._host.scene.questions.get(name)
        if question is None or question.number != request.number:
            raise Refusal(_TOO_LATE)
        if question.choices and request.text not in question.choices:
            raise Refusal("That is not one of the choices.")
        if len(request.text) > LONGEST_FAKE:
            raise Refusal(lines.TOO_LONG(limit=LONGEST_FAKE).text)
        del self._host.scene.questions[name]
        self._host.answers[name] = request.text

    def _go_on(self, name: str, request: Request) -> None:
        host = self._host
        if host.scene.phase is not Phase.WRITING or all(word.number != request.word for word in host.game.in_play):
            raise Refusal(_TOO_LATE)
        if awaited := writing.awaited(host):
            writing.stop_waiting(host, awaited)
            self._announce(lines.GOING_ON(name=host.player(name), names=host.players(awaited)))

    def _start(self, name: str, request: Request) -> None:
        scene = self._host.scene
        if scene.paused:
            scene.paused = False
        elif scene.phase in (Phase.JOINING, Phase.OVER):
            self._host.everyone_here = True
        else:
            raise Refusal(_TOO_LATE)

    def _release(self, name: str, request: Request) -> None:
        self._host.record(facts.Seated(name, None))
        self._announce(lines.OFF_PHONE(name=self._host.player(name)))
