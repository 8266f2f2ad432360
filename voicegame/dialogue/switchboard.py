"""Phones' requests into facts, and the game into what phones show. Runs between blocks of audio."""

import secrets
from collections.abc import Callable
from copy import copy
from dataclasses import replace

from voicegame.dialogue import ushering
from voicegame.dialogue.remote import Action, Phones, Request
from voicegame.dialogue.sitting import Sitting
from voicegame.dialogue.table import Clash, Restart
from voicegame.errors import Refusal
from voicegame.game import facts, views
from voicegame.game.player import Player
from voicegame.game.rules import LONGEST_FAKE
from voicegame.game.scene import Phase
from voicegame.game.scoring import may_favour
from voicegame.game.word import Word
from voicegame.language import lines
from voicegame.language.heard import Heard, Named, Number
from voicegame.language.wording import Line
from voicegame.plain import plain

_CODE_DIGITS = 5
_TOO_LATE = "It is too late for that."


class Switchboard:
    def __init__(self, sitting: Sitting, phones: Phones | None = None, clash: Clash = lambda *_: None) -> None:
        self.sitting, self._phones, self._clash = sitting, phones, clash
        self.heard_from: set[str] = set()  # the seats that have asked for something
        self._address = self._code = ""  # that are being served
        self._shown: object = None
        self._upset = False  # a request has pulled the facts from under the step in hand
        self._actions: dict[Action, Callable[[str, Request], None]] = {
            Action.HAND_IN: self._hand_in,
            Action.BLUFF: self._hand_in,
            Action.CHANGE: self._change,
            Action.KEEP: self._change,
            Action.KNOW: self._know,
            Action.VOTE: self._vote,
            Action.ANSWER: self._answer,
            Action.GO_ON: self._go_on,
            Action.START: self._start,
            Action.FINISH: self._finish,
            Action.LEAVE: self._leave,
            Action.RELEASE: lambda name, _: ushering.release(sitting, name),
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

    @property
    def named_address(self) -> str:
        return self._phones.named_address if self._phones else ""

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
        if self._upset:
            self._upset = False
            raise Restart

    def _show(self, phones: Phones) -> None:
        game, scene = self.sitting.game, self.sitting.scene
        if (self.sitting.revision, vars(scene)) != self._shown:
            self._shown = self.sitting.revision, {name: copy(value) for name, value in vars(scene).items()}
            public, seats = views.public_view(game, scene), self.sitting.roster.seats.items()
            phones.show(public, {seat: replace(public, own=views.own_view(game, scene, name)) for name, seat in seats})

    def _grant(self, request: Request) -> None:
        sitting = self.sitting
        name = next((name for name, seat in sitting.roster.seats.items() if seat == request.seat), None)
        if request.action is Action.JOIN and name is None:
            ushering.join(sitting, plain(request.text), request.seat, self._clash)
            if not sitting.roster.phone_code:  # the page was left open by an earlier game
                sitting.reseat(facts.PhonesOpened(self._code))
        elif name is None:
            raise Refusal("This phone has no seat.")
        elif request.action is not Action.JOIN:
            self.heard_from.add(request.seat)
            self._actions[request.action](name, request)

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
        sitting.scene.changing.discard((word.number, name))
        sitting.scene.cut_short.discard((word.number, name))

    def _change(self, name: str, request: Request) -> None:
        scene, change = self.sitting.scene, (self._open_word(name, request).number, name)
        scene.cut_short.discard(change)
        if request.action is Action.CHANGE:
            scene.changing.add(change)
        else:
            scene.changing.discard(change)

    def _know(self, name: str, request: Request) -> None:
        sitting = self.sitting
        word = sitting.game.words.get(request.word)
        if word is None or not word.settled or word.slips or sitting.scene.phase not in (Phase.DRAWING, Phase.WRITING):
            raise Refusal(_TOO_LATE)
        sitting.record(facts.Discarded(word.number))
        sitting.enter(Phase.DRAWING)
        ushering.announce(sitting, lines.KNOWS_IT(name=sitting.game.players[name]))
        self._upset = True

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
        sitting, scene = self.sitting, self.sitting.scene
        theirs = (each for each in (scene.questions.get(name), scene.asking) if each and each.to in ("", name))
        question = next((each for each in theirs if each.number == request.number), None)
        if question is None:
            raise Refusal("That question is over.")
        if question.choices and request.text not in question.choices and (request.text or not question.way_back):
            raise Refusal("That is not one of the choices.")
        if len(request.text) > LONGEST_FAKE:
            raise Refusal(lines.TOO_LONG(limit=LONGEST_FAKE).text)
        if sitting.poll and question is scene.asking:
            sitting.poll.answer = sitting.poll.buttons.meanings[request.text]
            scene.asking, scene.paused = None, False
        else:
            del scene.questions[name]
            sitting.answers[name] = request.text

    def _go_on(self, name: str, request: Request) -> None:
        sitting = self.sitting
        if sitting.scene.phase is not Phase.WRITING or all(
            word.number != request.word for word in sitting.game.in_play
        ):
            raise Refusal(_TOO_LATE)
        if awaited := sitting.awaited:
            sitting.stop_waiting(awaited)
            players = sitting.game.players
            ushering.announce(sitting, lines.GOING_ON(name=players[name], names=[players[each] for each in awaited]))

    def _start(self, name: str, request: Request) -> None:
        sitting, scene = self.sitting, self.sitting.scene
        if scene.phase is Phase.OVER:
            sitting.again, scene.paused = True, False
        elif scene.paused:
            scene.paused = False
        elif scene.phase is Phase.JOINING or sitting.on_offer:
            scene.everyone_here = True
        else:
            raise Refusal(_TOO_LATE)

    def _finish(self, name: str, request: Request) -> None:
        if self.sitting.scene.phase is not Phase.OVER:
            raise Refusal(_TOO_LATE)
        self.sitting.again, self.sitting.scene.paused = False, False

    def _leave(self, name: str, request: Request) -> None:
        self._upset |= ushering.leave(self.sitting, name)
