"""The history, or the recap of one game, for a terminal, a program or a spreadsheet."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import asdict

from voicegame.game.rules import RULES
from voicegame.plain import plain
from voicegame.store.past_games import History, PastGame
from voicegame.store.recap import Definition, Recap

_COLUMNS = "record game began rules finished words name games wins points word fake truth fooled"
_RECAP_COLUMNS = "record game number word double position text real authors voters favourite counted_as name points"
# Also after a semicolon, where a spreadsheet set up for most of Europe starts a new cell.
_FORMULA = re.compile(r'(?:^|(?<=;))(?=[\s"]*[=+\-@＝＋－＠])')


def as_text(history: History) -> str:
    return "".join(f"{line}\n" for line in _text_lines(history)) if history.games else "No games yet.\n"


def _text_lines(history: History) -> Iterator[str]:
    yield "Games"
    for game in history.games:
        yield from _about(game)
    if history.standings:
        yield "\nStandings\n  wins  games  points"
    for standing in history.standings:
        yield f"{standing.wins:6}{standing.games:7}{standing.points:8}  {plain(standing.name)}"
    if history.bluffs:
        yield "\nBest bluffs"
    for bluff in history.bluffs:
        yield "  " + plain(f"{bluff.word}: {bluff.fake}")
        yield "    " + plain(f"{' and '.join(bluff.authors)} fooled {bluff.fooled} in game {bluff.game}")


def _about(game: PastGame) -> Iterator[str]:
    words = f"{game.words} word{'' if game.words == 1 else 's'}"
    yield f"{game.game:4}  {game.began[:10]}  {RULES[game.rules].title}, {words}, {plain(_outcome(game))}"
    yield " " * 18 + plain(", ".join(f"{name} {points}" for name, points in game.scores.items()))


def _outcome(game: PastGame) -> str:
    if game.winners:
        return f"won by {' and '.join(game.winners)}"
    return "no winner" if game.finished else "unfinished"


def as_json(history: History | Recap) -> str:
    return json.dumps(asdict(history), indent=2) + "\n"


def as_csv(history: History) -> str:
    """One table, whose first column says what each row is."""
    return _table(_COLUMNS, _csv_rows(history))


def _table(columns: str, rows: Iterable[Mapping[str, object]]) -> str:
    text = io.StringIO()
    table = csv.DictWriter(text, columns.split(), extrasaction="ignore", lineterminator="\n")
    table.writeheader()
    for row in rows:
        table.writerow({column: _FORMULA.sub("'", plain(_cell(value))) for column, value in row.items()})
    return text.getvalue()


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return " and ".join(value) if isinstance(value, tuple) else "" if value is None else str(value)


def _csv_rows(history: History) -> Iterator[dict[str, object]]:
    for game in history.games:
        about = {**asdict(game), "record": "game"}
        for name, points in game.scores.items():
            yield {**about, "name": name, "wins": int(name in game.winners), "points": points}
    for standing in history.standings:
        yield {**asdict(standing), "record": "standing"}
    for bluff in history.bluffs:
        yield {**asdict(bluff), "record": "bluff", "name": bluff.authors}


def recap_as_text(recap: Recap) -> str:
    lines = list(_about(recap.game))
    for number, word in enumerate(recap.words, 1):
        notes = [f"{word.mod} was the mod"] * bool(word.mod) + ["double points"] * word.double
        lines += ["", plain(", ".join([f"Word {number}: {word.word}", *notes]))]
        for each in word.definitions:
            lines += [f"{each.position:4}. {plain(each.text)}", f"      {plain('; '.join(_verdict(each)))}"]
        gains = ", ".join(f"{name} +{points}" for name, points in word.points.items() if points)
        lines.append(f"  Points: {plain(gains) or 'none'}")
    return "".join(f"{line}\n" for line in lines)


def _verdict(definition: Definition) -> Iterator[str]:
    authors = _cell(definition.authors)
    if definition.real:
        yield f"THE TRUTH, which {authors} also wrote" if authors else "THE TRUTH"
    else:
        yield f"by {authors}" if authors else "a house bluff"
    if definition.voters:
        yield f"picked by {_cell(definition.voters)}"
    if definition.counted_as:
        yield f"ruled the same as {definition.counted_as}"
    if definition.favourite:
        yield "the favourite"


def recap_as_csv(recap: Recap) -> str:
    rows: list[dict[str, object]] = []
    for number, word in enumerate(recap.words, 1):
        about = {"game": recap.game.game, "number": number, "word": word.word, "double": word.double}
        rows += [{**about, **asdict(each), "record": "definition"} for each in word.definitions]
        rows += [{**about, "record": "points", "name": name, "points": each} for name, each in word.points.items()]
    return _table(_RECAP_COLUMNS, rows)


FORMATS: dict[str, Callable[[History], str]] = {"text": as_text, "json": as_json, "csv": as_csv}
RECAP_FORMATS: dict[str, Callable[[Recap], str]] = {"text": recap_as_text, "json": as_json, "csv": recap_as_csv}
