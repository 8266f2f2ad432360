"""What a player does in private as the mod of a word."""

from dataclasses import replace

from voicegame.dialogue.asking import ask, confirm, pick, propose
from voicegame.dialogue.dictating import Dictation
from voicegame.dialogue.host import Host
from voicegame.dialogue.privately import aside_with
from voicegame.dialogue.table import Aside, Privacy, Restart
from voicegame.game import facts
from voicegame.game.card import Card
from voicegame.game.rules import Entry
from voicegame.game.word import Word
from voicegame.language import lines
from voicegame.language.heard import Expect, Newcomer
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
    if not propose(host, lines.MOD_CARD, via=aside, word=card, text=card.definition):
        return None
    if confirm(host, lines.MOD_REWORD, via=aside):
        return _with_truth(host, aside, card) or card
    return card


def _own_word(host: Host, aside: Aside) -> Card | None:
    while confirm(host, lines.MOD_OWN_WORD, via=aside):
        heard = ask(host, lines.MOD_SPELL(), Expect.SPELLING, via=aside)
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
            return _with_truth(host, aside, card)
    return None


def _with_truth(host: Host, aside: Aside, card: Card) -> Card | None:
    truth = Dictation(host, aside, lines.MOD_TRUTH(), card, lines.GIVE_UP).take().text
    return replace(card, definition=truth, wordings=()) if truth else None


def check_slips(host: Host, word: Word, texts: list[str], alike: set[tuple[int, int]]) -> None:
    """Save the mod's rulings on which `texts` are read as one. The truth is the first, and no author is named."""

    def rule(first: int, second: int, *, same: bool) -> None:
        host.sitting.record(facts.Compared(word.number, texts[first], texts[second], same))

    with aside_with(host, word.turn, as_mod=True) as aside:
        listed = bool(alike) or host.game.terms.entry is not Entry.PAPER  # on paper the mod has just read them in
        if listed:
            _list(host, aside, texts)
        settled = set() if aside.privacy is Privacy.PIPE else set(rulings(word, texts))  # a pipe expects every prompt
        for first, second in sorted(alike - settled):
            rule(first, second, same=propose(host, lines.MOD_ALIKE, via=aside, positions=[first + 1, second + 1]))
        while not propose(host, lines.MOD_ALL_GOOD, via=aside):
            if not listed:
                _list(host, aside, texts)
                listed = True
            if confirm(host, lines.MOD_SEND_BACK, via=aside):
                _send_back(host, aside, word, texts)
            elif confirm(host, lines.MOD_MERGE, via=aside):
                one = pick(host, lines.WHICH_FIRST, len(texts), aside)
                other = one and pick(host, lines.WHICH_SECOND, len(texts), aside)
                if one and other:
                    rule(one - 1, other - 1, same=True)


def rulings(word: Word, texts: list[str]) -> dict[tuple[int, int], bool]:
    """Those that are about two of the `texts`, by their places. The latest comes last."""
    places, found = {folded(text): place for place, text in enumerate(texts)}, dict[tuple[int, int], bool]()
    for each in word.comparisons:
        if {folded(each.first), folded(each.second)} <= places.keys():
            first, second = sorted((places[folded(each.first)], places[folded(each.second)]))
            found.pop((first, second), None)
            found[first, second] = each.same
    return found


def _list(host: Host, aside: Aside, texts: list[str]) -> None:
    for position, text in enumerate(texts, 1):
        host.tell((lines.MOD_SLIP if position > 1 else lines.MOD_TRUTH_SLIP)(position=position, text=text), aside)


def _send_back(host: Host, aside: Aside, word: Word, texts: list[str]) -> None:
    position = pick(host, lines.WHICH_FIRST, len(texts), aside)
    if position is None or position == 1:
        return
    for name in [name for name, text in word.fakes.items() if folded(text) == folded(texts[position - 1])]:
        host.sitting.record(facts.SentBack(word.number, name))
        host.scene.notices[name] = lines.SENT_BACK().text
    raise Restart
