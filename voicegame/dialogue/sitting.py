"""The evening's game, journal and scene. Whatever changes them, by voice, keyboard or phone, goes through here."""

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from voicegame.dialogue.polls import Buttons, Poll, question_number
from voicegame.dialogue.table import Memory
from voicegame.game import facts
from voicegame.game.card import Card
from voicegame.game.player import Player
from voicegame.game.rules import LONGEST_FAKE
from voicegame.game.scene import Phase, Question, Scene, Told
from voicegame.game.state import Game
from voicegame.game.suiting import Aspect
from voicegame.game.word import Word
from voicegame.language import lines
from voicegame.language.heard import Pending
from voicegame.language.wording import Line
from voicegame.words.dealer import Dealer
from voicegame.words.tidying.rude import is_rude
from voicegame.words.tidying.tidy import tidy
from voicegame.words.tidying.unkind import is_unkind


class Sitting:
    def __init__(self, memory: Memory, dealer: Dealer, news: deque[Line]) -> None:
        self.memory, self.dealer = memory, dealer
        self.news = news  # said before the next line to the room
        self.coming: list[Line] = []  # to be rendered ahead
        self.revision = 0  # counts changes to the game
        self.answers: dict[str, str] = {}  # from phones, to the scene's questions
        self.poll: Poll | None = None
        self.take_up(Game())

    def take_up(self, game: Game) -> None:
        self.game, self.scene = game, Scene.of(game)
        self.resumed = {word.number for word in game.in_play if word.settled}  # screens show them from the start
        self.on_offer = False  # the table has yet to say whether it wants this game back
        self.announced: set[int] = set()  # the words that the table has heard spelt
        self.pending: dict[tuple[int, str], Pending] = {}  # fakes yet to be read back, by word and writer
        self.chosen: set[Aspect] = set(Aspect)  # of the terms, and so not to be suited to the table
        self.ending = False  # the table has asked to stop early
        self.again: bool | None = None  # another game or none, if that was settled before it was asked
        self.just_tapped_in = False  # the latest fake came from a phone, whose owner has hardly seen it tidied
        self.revision += 1

    def record(self, fact: facts.Fact) -> None:
        self.game.apply(fact)  # first, so that a fact that does not fit is never saved
        self.memory.record(fact)
        self.revision += 1

    def enter(self, phase: Phase, word: Word | None = None) -> None:
        if phase is not Phase.OVER:
            self._take_back_the_end()
        if word is not self.scene.word:
            self.scene.word, self.scene.read, self.scene.unmasked = word, 0, []
        self.scene.phase, self.scene.current, self.scene.paused = phase, None, False
        self.scene.favouring, self.scene.told = False, Told.ALL

    def _take_back_the_end(self) -> None:
        self.again = None
        while self.scene.reseating:
            self.record(self.scene.reseating.pop(0))

    @property
    def roster(self) -> Game:
        return self.scene.roster(self.game)

    def reseat(self, fact: facts.Fact) -> None:
        """Who comes or goes once a game is over changes nothing of its result."""
        if self.scene.phase is Phase.OVER:
            self.scene.reseating.append(fact)
        else:
            self.record(fact)

    @contextmanager
    def polling(self, prompt: str, buttons: Buttons) -> Iterator[Poll]:
        """A question that comes in between, as "end the game now?" may, hides this one until it is over."""
        poll, scene, outer, hidden = Poll(buttons), self.scene, self.poll, self.scene.asking
        if not buttons.meanings or (buttons.to and buttons.to not in self.game.seats):
            yield poll
            return
        self.poll = poll
        choices, prompt = tuple(buttons.meanings), buttons.prompt or prompt
        scene.asking = Question(question_number(), prompt, choices=choices, to=buttons.to, weighty=buttons.weighty)
        try:
            yield poll
        finally:
            self.poll, scene.asking = outer, hidden

    def recognised(self, player: Player) -> Player:
        """With all that has been learnt of whoever had this name before, unless it is now said another way."""
        known = self.game.players.get(player.name) or self.memory.regulars().get(player.name)
        if known is None or player.sound not in ("", known.sound):
            return player
        return replace(known, heard_as=known.heard_as or player.heard_as)

    @property
    def awaited(self) -> list[str]:
        return self.scene.writers(self.game)

    def words_for(self, name: str) -> list[Word]:
        return [word for word in self.game.in_play if name in self.game.yet_to_write(word)]

    def pending_from(self, name: str) -> Pending | None:
        return next(filter(None, (self.pending.get((word.number, name)) for word in self.words_for(name))), None)

    def vet(self, text: str, card: Card) -> str | Line:
        """A definition as it would be read out, or else the line that says why it cannot be."""
        if len(text) > LONGEST_FAKE:
            return lines.TOO_LONG(limit=LONGEST_FAKE)
        tidied = tidy(text, card.word, card.part)
        if not tidied:
            return lines.NOTHING_THERE()
        if self.game.terms.clean and (is_rude(text) or is_rude(tidied)):
            return lines.KEEP_IT_CLEAN()
        if self.game.terms.clean and is_unkind(tidied, self._names):
            return lines.KEEP_IT_KIND()
        return tidied

    @property
    def _names(self) -> set[str]:
        """Whatever anybody here is called."""
        return {name for each in self.game.players.values() for name in (each.name, each.sound, each.call) if name}

    def hand_in(self, word: Word, name: str, text: str) -> None:
        self.record(facts.HandedIn(word.number, name, text))
        self.just_tapped_in = bool(text) and name in self.game.seats
        if text:
            self.coming.append(lines.DEFINITION(position=1, text=text))

    def stop_waiting(self, names: Iterable[str]) -> None:
        """These players hand in nothing, or nothing new."""
        self.just_tapped_in = False
        for name in names:
            changes = {change for change in self.scene.changing if change[1] == name}
            self.scene.changing -= changes
            self.scene.cut_short |= changes
            for word in self.words_for(name):
                self.record(facts.Passed(word.number, name))
