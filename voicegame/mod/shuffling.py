"""From fakes to a reading: duplicates out, house bluffs in, and the shuffle."""

from voicegame.dialogue.host import Host
from voicegame.game import facts
from voicegame.game.rules import FEWEST_DEFINITIONS
from voicegame.game.scoring import Slip
from voicegame.game.views import Phase
from voicegame.game.word import Word
from voicegame.mod import rotating
from voicegame.plain import folded
from voicegame.words.sameness.comparing import same_pairs


def shuffle(host: Host, word: Word) -> None:
    host.sitting.enter(Phase.CHECKING, word)
    game, truth = host.game, word.card.definition
    written = {name: text for name, text in word.fakes.items() if text}
    wordings = {folded(text): text for text in sorted(written.values())} | {folded(truth): truth}
    texts = [truth, *sorted(text for text in wordings.values() if text != truth)]
    same = same_pairs(texts)
    if word.mod in game.present and len(texts) > 1:
        groups = _groups(len(texts), rotating.check_slips(host, word, texts, same), chained=True)
    else:
        groups = _groups(len(texts), same, chained=False)
    slips = []
    for group in groups:
        members = {folded(texts[index]) for index in group}
        authors = tuple(name for name in game.players if name in written and folded(written[name]) in members)
        slips.append(Slip(texts[group[0]], authors, real=group[0] == 0))
    removed = len(slips) <= len(written)

    rng = game.rng("shuffle", word.number)
    wanted = max(len(word.fakes) - len(written), FEWEST_DEFINITIONS - len(slips))
    stale = game.definitions_read | {each.card.definition for each in game.words.values()}
    slips += map(Slip, host.sitting.dealer.bluffs(word.card, wanted, rng, texts, stale))
    slips.sort(key=lambda slip: slip.text)  # so that the order owes nothing to which is true or who wrote what
    rng.shuffle(slips)
    host.sitting.record(facts.Shuffled(word.number, tuple(slips), removed))


def _groups(count: int, same: set[tuple[int, int]], *, chained: bool) -> list[list[int]]:
    """Indexes that are read as one, each group led by its lowest.

    A person's rulings are `chained`. The machine's are not: A like B and B like C does not make A like C.
    """
    groups = [[index] for index in range(count)]
    for first, second in sorted(same):
        one, other = (next(group for group in groups if index in group) for index in (first, second))
        merged = sorted(one + other)
        if one is not other and (chained or all((merged[0], index) in same for index in merged[1:])):
            groups = [group for group in groups if group not in (one, other)] + [merged]
    return groups
