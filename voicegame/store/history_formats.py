"""The history for a terminal, a program or a spreadsheet."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterator
from dataclasses import asdict

from voicegame.game.rules import RULES
from voicegame.plain import plain
from voicegame.store.past_games import History, PastGame

_COLUMNS = "record game began rules finished words name games wins points word fake truth fooled"
# Also after a semicolon, where a spreadsheet set up for most of Europe starts a new cell.
_FORMULA = re.compile(r'(?:^|(?<=;))(?=[\s"]*[=+\-@＝＋－＠])')


def as_text(history: History) -> str:
    return "".join(f"{line}\n" for line in _text_lines(history)) if history.games else "No games yet.\n"


def _text_lines(history: History) -> Iterator[str]:
    yield "Games"
    for game in history.games:
        words = f"{game.words} word{'' if game.words == 1 else 's'}"
        yield f"{game.game:4}  {game.began[:10]}  {RULES[game.rules].title}, {words}, {plain(_outcome(game))}"
        yield " " * 18 + plain(", ".join(f"{name} {points}" for name, points in game.scores.items()))
    if history.standings:
        yield "\nStandings\n  wins  games  points"
    for standing in history.standings:
        yield f"{standing.wins:6}{standing.games:7}{standing.points:8}  {plain(standing.name)}"
    if history.bluffs:
        yield "\nBest bluffs"
    for bluff in history.bluffs:
        yield "  " + plain(f"{bluff.word}: {bluff.fake}")
        yield "    " + plain(f"{' and '.join(bluff.authors)} fooled {bluff.fooled} in game {bluff.game}")


def _outcome(game: PastGame) -> str:
    if game.winners:
        return f"won by {' and '.join(game.winners)}"
    return "no winner" if game.finished else "unfinished"


def as_json(history: History) -> str:
    return json.dumps(asdict(history), indent=2) + "\n"


def as_csv(history: History) -> str:
    """One table, whose first column says what each row is."""
    text = io.StringIO()
    table = csv.DictWriter(text, _COLUMNS.split(), extrasaction="ignore", lineterminator="\n")
    table.writeheader()
    for row in _csv_rows(history):
        table.writerow({column: _FORMULA.sub("'", plain(str(value))) for column, value in row.items()})
    return text.getvalue()


def _csv_rows(history: History) -> Iterator[dict[str, object]]:
    for game in history.games:
        about = {**asdict(game), "record": "game", "finished": "yes" if game.finished else "no"}
        for name, points in game.scores.items():
            yield {**about, "name": name, "wins": int(name in game.winners), "points": points}
    for standing in history.standings:
        yield {**asdict(standing), "record": "standing"}
    for bluff in history.bluffs:
        yield {**asdict(bluff), "record": "bluff", "name": " and ".join(bluff.authors)}


FORMATS: dict[str, Callable[[History], str]] = {"text": as_text, "json": as_json, "csv": as_csv}
