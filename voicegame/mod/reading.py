"""Reading the definitions aloud."""

from voicegame.dialogue.host import Host
from voicegame.dialogue.table import COMMANDS, Meanwhile
from voicegame.game.scene import Phase
from voicegame.game.word import Word
from voicegame.language import lines
from voicegame.language.wording import Line


def first_reading(host: Host, word: Word) -> None:
    host.sitting.enter(Phase.READING, word)
    opening = host.line(lines.FIRST_READING, count=len(word.slips), word=word.card, mod=word.mod)
    definitions = [_definition(word, position) for position in positions(word)]
    host.table.prepare(definitions)
    if word.removed:
        host.say(lines.REMOVED)
    host.tell(opening)
    # The truth could be rendered early and a fake could not, so a wait in mid-reading would tell them apart.
    host.table.prepare(definitions, wait=True)
    read_all(host, word)


def read_all(host: Host, word: Word) -> None:
    for position in positions(word):
        read(host, word, position)
    host.scene.current = None


def read(host: Host, word: Word, position: int, meanwhile: Meanwhile = COMMANDS) -> bool:
    """False if it was stopped."""
    host.scene.current, host.scene.read = position, max(host.scene.read, position)
    return host.tell(_definition(word, position), meanwhile=meanwhile)


def positions(word: Word) -> range:
    return range(1, len(word.slips) + 1)


def _definition(word: Word, position: int) -> Line:
    return lines.DEFINITION(position=position, text=word.slips[position - 1].text)
