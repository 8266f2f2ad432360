"""A rotating mod chooses the word and its truth, in private."""

from dataclasses import replace

from voicegame.dialogue.asking import ask, confirm, propose
from voicegame.dialogue.dictating import Dictation
from voicegame.dialogue.host import Host
from voicegame.dialogue.privately import aside_with, keep_in_view
from voicegame.dialogue.table import Aside, Privacy, Restart
from voicegame.game import facts
from voicegame.game.card import Card
from voicegame.game.word import Word
from voicegame.language import lines
from voicegame.language.heard import Command, Expect, Newcomer
from voicegame.plain import folded

_LONGEST_WORD = 45


def choose_word(host: Host, word: Word) -> None:
    """The mod takes the drawn word, brings their own, or has it thrown back."""
    card = None
    if word.turn in host.game.present:
        host.say(lines.MOD_IS, name=host.player(word.turn))
        with aside_with(host, word.turn, as_mod=True) as aside:
            card = _drawn_word(host, aside, word.card) or _own_word(host, aside)
    if card is None:
        host.sitting.record(facts.Discarded(word.number))
        raise Restart
    host.sitting.record(facts.Worded(word.number, card))


def _drawn_word(host: Host, aside: Aside, card: Card) -> Card | None:
    while propose(host, lines.MOD_CARD, via=aside, word=card, text=card.definition):
        keep_in_view(aside, [lines.MOD_WORD(word=card), lines.MOD_MEANING(text=card.definition)])
        worded = _with_truth(host, aside, card) if confirm(host, lines.MOD_REWORD, via=aside) else card
        keep_in_view(aside, [])
        if worded or aside.privacy is not Privacy.PHONE:  # on a phone they can go back; aloud they have given up
            return worded or card
    return None


def _own_word(host: Host, aside: Aside) -> Card | None:
    while confirm(host, lines.MOD_OWN_WORD, via=aside):
        heard = ask(host, lines.MOD_SPELL(), Expect.SPELLING, own={Command.ABSTAIN}, via=aside)
        if not isinstance(heard, Newcomer):
            continue
        card = Card(heard.name.lower(), "")
        if not folded(card.word):
            host.tell(lines.NOTHING_THERE(), aside)
        elif len(card.word) > _LONGEST_WORD:
            host.tell(lines.TOO_LONG(limit=_LONGEST_WORD), aside)
        elif card.word.casefold() in host.game.seen:
            host.tell(lines.MOD_WORD_USED(), aside)
        elif not aside.spoken or confirm(host, lines.MOD_WORD_RIGHT, via=aside, word=card):
            keep_in_view(aside, [lines.MOD_WORD(word=card)])
            worded = _with_truth(host, aside, card)
            keep_in_view(aside, [])
            if worded or aside.privacy is not Privacy.PHONE:
                return worded
    return None


def _with_truth(host: Host, aside: Aside, card: Card) -> Card | None:
    truth = Dictation(host, aside, lines.MOD_TRUTH(), card, lines.GIVE_UP).take().text
    return replace(card, definition=truth, wordings=()) if truth else None
