"""Who wrote what, who fell for it, and the scores."""

from voicegame.dialogue.host import Host
from voicegame.dialogue.table import Cue
from voicegame.game import facts
from voicegame.game.scoring import fooled, voters_for
from voicegame.game.views import Phase, scores_so_far
from voicegame.game.word import Word
from voicegame.language import lines
from voicegame.language.wording import Line
from voicegame.mod import reading

_PLACES_TOLD = 4  # of the scores, unless they are asked for


def reveal(host: Host, word: Word) -> None:
    host.sitting.enter(Phase.REVEAL, word)
    scene = host.scene
    scene.read, scene.unmasked = len(word.slips), []
    if word.reopened:  # the table has heard it all once
        scene.unmasked = list(reading.positions(word))
    else:
        _unmask(host, word)
    scene.current = None
    host.tell(scores(host, _PLACES_TOLD))
    host.sitting.record(facts.Revealed(word.number))


def scores(host: Host, places: int | None = None) -> Line:
    game = host.game
    standing = scores_so_far(game, host.scene)
    levels = sorted({standing[name] for name in game.present}, reverse=True)
    if len(levels) == 1 and len(game.present) > 1:
        return lines.ALL_LEVEL(points=levels[0])
    line = lines.SCORES()
    for points in levels[:places]:
        line += lines.SCORE(names=host.players(n for n in game.present if standing[n] == points), points=points)
    return line


def _unmask(host: Host, word: Word) -> None:
    fakes = [position for position in reading.positions(word) if position != word.truth]
    unpicked = [position for position in fakes if not voters_for(position, word.votes)]
    picked = sorted(set(fakes) - set(unpicked), key=lambda position: (len(voters_for(position, word.votes)), position))
    steps = [(unpicked, _unpicked(host, word, unpicked)), *(([p], _picked(host, word, p)) for p in picked)]
    coming, truth = host.line(lines.TRUTH_COMING), _truth(host, word)
    host.table.prepare([*(line for _, line in steps if line), coming, truth])
    for positions, line in steps:
        host.scene.unmasked = host.scene.unmasked + positions
        if line:
            host.scene.current = positions[0] if len(positions) == 1 else None
            host.tell(line)
    host.tell(coming)
    host.table.cue(Cue.SUSPENSE)
    host.scene.unmasked, host.scene.current = [*host.scene.unmasked, word.truth], word.truth
    host.table.prepare([scores(host, _PLACES_TOLD)])
    host.tell(truth)
    host.table.cue(Cue.TRUTH)


def _unpicked(host: Host, word: Word, positions: list[int]) -> Line | None:
    """House bluffs that fooled nobody are not worth a breath."""
    told = [
        lines.UNPICKED(position=position, authors=host.players(authors))
        for position in positions
        if (authors := word.slips[position - 1].authors)
    ]
    return sum(told, host.line(lines.NOBODY_FELL)) if told else None


def _picked(host: Host, word: Word, position: int) -> Line:
    authors, voters = word.slips[position - 1].authors, voters_for(position, word.votes)
    victims = host.players(fooled(authors, voters))
    if not authors:
        return host.line(lines.FOOLED_BY_HOUSE, victims=victims, position=position)
    wording = lines.FOOLED if victims else lines.WRITTEN_BY
    line = host.line(wording, victims=victims, position=position, authors=host.players(authors))
    if own := [voter for voter in voters if voter in authors]:
        line += lines.OWN_VOTE(names=host.players(own))
    return line


def _truth(host: Host, word: Word) -> Line:
    slip, finders = word.slips[word.truth - 1], voters_for(word.truth, word.votes)
    line = lines.TRUTH(position=word.truth, text=slip.text)
    if not finders:
        line += host.line(lines.FOUND_BY_NOBODY)
    elif len(finders) == len(word.votes) > 2:
        line += lines.FOUND_BY_ALL()
    else:
        line += host.line(lines.FOUND_BY, names=host.players(finders))
    if slip.authors:
        line += lines.MATCHED(names=host.players(slip.authors))
    return line
