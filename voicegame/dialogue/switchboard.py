"""Phones' requests into facts, and the game into what phones show. Runs between blocks of audio."""

import secrets
from collections.abc import Callable
from dataclasses import replace

from voicegame.dialogue.remote import Action, Phones, Request
from voicegame.dialogue.sitting import Sitting
from voicegame.dialogue.table import Restart
from voicegame.errors import Refusal
from voicegame.game import facts, views
from voicegame.game.player import Player, namesake, objection
from voicegame.game.rules import LONGEST_FAKE
from voicegame.game.scene import Phase
from voicegame.game.scoring import may_favour
from voicegame.game.word import Word
from voicegame.language import lines
from voicegame.language.heard import Heard, Named, Number
from voicegame.language.wording import Line, Wording
from voicegame.plain import plain

_CODE_DIGITS = 5
_TOO_LATE = "It is too late for that."


class Switchboard:
    def __init__(self, sitting: Sitting, phones: Phones | None = None) -> None:
        self.sitting, self._phones = sitting, phones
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

    @property
    def seated(self) -> list[Player]:
        return [self.sitting.game.players[name] for name in self.sitting.game.present]

    @property
    def likely_votes(self) -> list[Heard]:
        word = self.sitting.scene.word
        if word is None or not (self.sitting.scene.phase is Phase.VOTING or self.sitting.scene.favouring):
            return []
        return [*map(Named, self.sitting.game.yet_to_vote(word)), *map(Number, range(1, len(word.slips) + 1))]

    @property
    def phones_open(self) -> bool:
        return self.sitting.game.phone_code is not None

    def open(self) -> tuple[str, str]:
        """Serve phones, if that has not begun. Returns the address and the code, or raises Refusal."""
        if self._phones is None:
            raise Refusal("There are none here.")
        fresh = "".join(secrets.choice("123456789") for _ in range(_CODE_DIGITS))
        if (code := self.sitting.game.phone_code or self._code or fresh) != self._code:
            self._address, self._code = self._phones.open(code), code
        return self._address, code

    def attend(self) -> list[Line]:
        if self._phones and self._code:
            self._serve(self._phones)
        coming, self.sitting.coming = self.sitting.coming, []
        return coming

    def _serve(self, phones: Phones) -> None:
        for request in phones.requests():
            try:
                self._grant(request)
            except Refusal as refusal:
                request.settle(str(refusal))
            else:
                self._show(phones)
                request.settle("")
        self._show(phones)
        if self._redrawn:
            self._redrawn = False
            raise Restart

    def _show(self, phones: Phones) -> None:
        game, scene = self.sitting.game, self.sitting.scene
        state = (
            self.sitting.revision, scene.phase, scene.word and scene.word.number, scene.read, scene.current,
            len(scene.unmasked), scene.favouring, scene.caption, scene.paused, dict(scene.questions),
            dict(scene.notices),
        )  # fmt: skip
        if state != self._shown:
            self._shown = state
            public = views.public_view(game, scene)
            own = {seat: replace(public, own=views.own_view(game, scene, name)) for name, seat in game.seats.items()}
            phones.show(public, own)

    def _grant(self, request: Request) -> None:
        game = self.sitting.game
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
        sitting, game = self.sitting, self.sitting.game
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
            sitting.record(facts.Joined(sitting.recognised(Player(name))))
        sitting.record(facts.Seated(name, seat))
        self._announce(lines.ON_PHONE, name)

    def _announce(self, wording: Wording, name: str, **about: object) -> None:
        line = wording(name=self.sitting.game.players[name], **about)
        if line not in self.sitting.news:  # a phone that comes and goes cannot fill the air
            self.sitting.news.append(line)

    def _open_word(self, name: str, request: Request) -> Word:
        for word in views.open_to_fakes(self.sitting.game, self.sitting.scene, name):
            if word.number == request.word:
                return word
        raise Refusal(_TOO_LATE)

    def _hand_in(self, name: str, request: Request) -> None:
        sitting, word = self.sitting, self._open_word(name, request)
        text = sitting.vet(request.text, word.card) if request.action is Action.HAND_IN else ""
        if isinstance(text, Line):
            raise Refusal(text.text)
        if word.fakes.get(name) != text:
            sitting.hand_in(word, name, text)
        sitting.scene.notices.pop(name, None)

    def _know(self, name: str, request: Request) -> None:
        sitting = self.sitting
        word = sitting.game.words.get(request.word)
        if word is None or not word.settled or word.slips or sitting.scene.phase not in (Phase.DRAWING, Phase.WRITING):
            raise Refusal(_TOO_LATE)
        sitting.record(facts.Discarded(word.number))
        sitting.enter(Phase.DRAWING)
        self._announce(lines.KNOWS_IT, name)
        self._redrawn = True

    def _vote(self, name: str, request: Request) -> None:
        sitting, word = self.sitting, self.sitting.scene.word
        if word is None or word.number != request.word or not views.may_vote(sitting.game, sitting.scene, name):
            raise Refusal("You cannot vote just now.")
        if not 1 <= request.number <= len(word.slips):
            raise Refusal("There is no such definition.")
        if sitting.scene.favouring:
            if not may_favour(name, word.slips[request.number - 1]):
                raise Refusal(lines.ANOTHERS_FAKE().text)
            if word.favourites.get(name) != request.number:
                sitting.record(facts.Favoured(word.number, name, request.number))
        elif word.votes.get(name) != request.number:
            sitting.record(facts.Voted(word.number, name, request.number))

    def _answer(self, name: str, request: Request) -> None:
        question = self.sitting.scene.questions.get(name)
        if question is None or question.number != request.number:
            raise Refusal(_TOO_LATE)
        if question.choices and request.text not in question.choices:
            raise Refusal("That is not one of the choices.")
        if len(request.text) > LONGEST_FAKE:
            raise Refusal(lines.TOO_LONG(limit=LONGEST_FAKE).text)
        del self.sitting.scene.questions[name]
        self.sitting.answers[name] = request.text

    def _go_on(self, name: str, request: Request) -> None:
        sitting = self.sitting
        if sitting.scene.phase is not Phase.WRITING or all(
            word.number != request.word for word in sitting.game.in_play
        ):
            raise Refusal(_TOO_LATE)
        if awaited := sitting.awaited:
            sitting.stop_waiting(awaited)
            self._announce(lines.GOING_ON, name, names=[sitting.game.players[each] for each in awaited])

    def _start(self, name: str, request: Request) -> None:
        scene = self.sitting.scene
        if scene.paused:
            scene.paused = False
        elif scene.phase in (Phase.JOINING, Phase.OVER):
            self.sitting.scene.everyone_here = True
        else:
            raise Refusal(_TOO_LATE)

    def _release(self, name: str, request: Request) -> None:
        self.sitting.record(facts.Seated(name, None))
        self._announce(lines.OFF_PHONE, name)
