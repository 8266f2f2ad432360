"""What simulated players want, and what they would answer. They know only what the mod has said to them."""

import difflib
import random
from collections.abc import Callable, Sequence

from voicegame.first_names import first_names
from voicegame.game.card import Card
from voicegame.language import lines
from voicegame.language.phrases import POSITIONS
from voicegame.language.wording import Line, Wording
from voicegame.plain import folded
from voicegame.words.tidying.tidy import tidy

Remark = tuple[str, str]  # who, and what they say

_SAY_BACKS = (lines.HEARD, lines.VOTE, lines.MOVES)
_NARROWER = (lines.YES_OR_NO, lines.START_OR_NOT, lines.JUST_THE_NUMBER, lines.JUST_A_NAME)
_CALLS_ASIDE = (
    lines.COME_CLOSE, lines.COME_UP, lines.COME_BACK, lines.BRING_SLIP, lines.TAKE_HEADSET, lines.TAKE_KEYBOARD,
    lines.MOD_ASIDE,
)  # fmt: skip
_INTRODUCTIONS = ("{}", "I'm {}", "my name is {}", "hi, I'm {}", "{}")
_CLOSE_ENOUGH = 0.8  # of a read-back to what was dictated
_ALWAYS = {
    "yes": (
        lines.OFFER_RESUME, lines.OFFER_CALL, lines.OFFER_NAME, lines.TERMS_AGREED, lines.OFFER_BLUFF, lines.MOD_CARD,
        lines.OFFER_WAYS_OUT,
        lines.MOD_ALIKE, lines.MOD_ALL_GOOD, lines.ALONE, lines.SAME_AGAIN, lines.ALONE_AGAIN, lines.NAME_TAKEN,
        lines.FAKE_OR_REQUEST,
    ),
    "no": (
        lines.PLAY_AGAIN, lines.MOD_REWORD, lines.MOD_OWN_WORD, lines.MOD_SEND_BACK, lines.MOD_MERGE,
        lines.CONFIRM_END, lines.CONFIRM_UNDO, lines.CONFIRM_REDRAW, lines.CONFIRM_LEAVING, lines.CONFIRM_GO_ON,
        lines.CONFIRM_TRUTH, lines.CONFIRM_SAME, lines.CONFIRM_ANOTHER, lines.INSTEAD_OF, lines.CHANGE_FOR,
    ),
    "carry on": (lines.PAUSED, lines.NOBODY_THERE, lines.WRITE_ON_PAPER, lines.PHONES_READY),
}  # fmt: skip
_STOCK_ANSWERS = {wording: answer for answer, wordings in _ALWAYS.items() for wording in wordings}


class Minds:
    """Choices hang on the seed, the word and the name alone, so a resumed game gets the ones it would have had."""

    def __init__(self, names: Sequence[str], cards: Sequence[Card], seed: int) -> None:
        self.names = list(names)
        self.intentions: dict[str, dict[str, int]] = {}  # by word, then by player
        self._cards, self._seed = cards, seed
        self._calls: dict[str, str] = {}
        self._seated: list[str] = []
        self._call_offered = ""
        self._card = Card("", "")
        self._mod: str | None = None
        self._aside = self.names[0]  # who is talking to the mod in private
        self._definitions: dict[int, str] = {}
        self._authors: dict[int, list[str]] = {}  # of the fakes that have been read again
        self._offered: int | None = None  # the definition that names now count for
        self._offered_before: int | None = None
        self._voting_by_name = self._counting_to_a_name = False
        self._said_back: dict[str, int] = {}
        self._just_named: list[str] = []
        self._dictating = ""
        self._been_up: set[tuple[str, str]] = set()  # words and names
        self._question: Line | None = None

    def follow(self, line: Line) -> list[Remark]:
        """Take in a line, and give what is said to it."""
        self._take_note(line)
        if line.wording in _NARROWER and self._question:
            line = self._question
        self._question = line
        if answer := _STOCK_ANSWERS.get(line.wording):
            return [(self._aside, answer)]
        respond = _RESPONSES.get(line.wording)
        return respond(self, line) if respond else []

    def broken_off(self) -> None:
        """The last line was not said to its end. If it was a definition, the one before is still on offer."""
        if self._question and self._question.wording is lines.DEFINITION:
            self._offered = self._offered_before

    def raised_hands(self, _: Line) -> list[Remark]:
        """The names of those who want the definition on offer, and have not heard that said back."""
        if self._offered is None:
            return []
        wanting = [name for name in self._voters if self.intention(name) == self._offered]
        return [self._own_name(name) for name in wanting if self._said_back.get(name) != self._offered]

    def fake(self, name: str) -> str:
        """Another word's meaning does as well as an invented one."""
        alike = [card for card in self._cards if card.part == self._card.part and card.word != self._card.word]
        return self._rng("fake", name).choice([card for card in alike if card.family] or self._cards).definition

    def intention(self, name: str) -> int:
        intentions = self.intentions.setdefault(self._card.word, {})
        if name not in intentions:
            own = tidy(self.fake(name), self._card.word, self._card.part)
            choices = [position for position, text in self._definitions.items() if text != own]
            intentions[name] = self._rng("vote", name).choice(choices)
        return intentions[name]

    def _rng(self, *purpose: str) -> random.Random:
        return random.Random(repr((self._seed, self._card.word, *purpose)))

    @property
    def _voters(self) -> list[str]:
        return [name for name in self.names if name != self._mod]

    @property
    def _wronged(self) -> list[str]:
        return [name for name, vote in self._said_back.items() if name in self.names and vote != self.intention(name)]

    def _take_note(self, line: Line) -> None:  # noqa: C901 - one flat case for each thing worth remembering
        wording, about = line.wording, line.about
        if isinstance(about.get("word"), Card) and wording is not lines.SPELT_RIGHT:
            self._card = about["word"]
        if wording in _CALLS_ASIDE:
            self._been_up.add((self._card.word, about["name"].name))
            self._aside = about["name"].name if about["name"].name in self.names else self._aside
            self._dictating = self.fake(self._aside)
        if wording is lines.FIRST_READING:
            self._definitions, self._said_back, self._offered, self._voting_by_name = {}, {}, None, False
            self._mod, self._authors = about["mod"], {}
        elif wording is lines.READ_AGAIN:
            self._authors[about["position"]] = []
        elif wording in (lines.AUTHOR, lines.UNPICKED_BY) and self._authors:
            self._authors[next(reversed(self._authors))] = [author.name for author in about["authors"]]
        elif wording is lines.VOTE_BY_NAME:
            self._voting_by_name = True
        elif wording is lines.DEFINITION:
            self._definitions[about["position"]] = about["text"]
            self._offered_before = self._offered
            self._offered = about["position"] if self._voting_by_name else None
        elif wording in (
            lines.WHICH_NUMBER,
            lines.COUNT_UP,
            lines.COUNT_UP_TO_A_NAME,
            lines.LAST_CHANCE,
            lines.VOTES_SO_FAR,
        ):
            self._offered, self._counting_to_a_name = None, wording is lines.COUNT_UP_TO_A_NAME
        elif wording in _SAY_BACKS:
            self._just_named = [player.name for player in about["names"]]
            self._said_back |= dict.fromkeys(self._just_named, about["position"])
        elif wording is lines.ABSTAINS:
            self._said_back[about["name"].name] = 0
        elif wording is lines.AGAIN_FOR:
            for name in self._just_named + self._wronged:
                self._said_back.pop(name, None)
        elif wording is lines.CALLED:
            self._calls[about["name"].name] = about["call"]
        elif wording is lines.OFFER_NAME:
            self._call_offered = about["call"]

    def _take_seat(self, name: str) -> None:
        """A player who could not get their name across answers to the one that they were given."""
        self.names[len(self._seated)] = self._aside = name
        self._seated.append(name)
        self._call_offered = ""

    def _own_name(self, name: str) -> Remark:
        return name, self._calls.get(name, name)

    def _check_say_back(self, line: Line) -> list[Remark]:
        return [(name, "that's wrong") for name in self._wronged[:1]] or self.raised_hands(line)

    def _give_number(self, line: Line) -> list[Remark]:
        name = line.about["name"].name
        self._said_back.pop(name, None)
        return [(name, POSITIONS[self.intention(name)])] if name in self.names else []

    def _name_a_favourite(self, line: Line) -> list[Remark]:
        name = line.about["name"].name
        others = [position for position, authors in self._authors.items() if name not in authors]
        return [(name, POSITIONS[self._rng("favourite", name).choice(others)] if others else "I pass")]

    def _yes_at_mine(self, line: Line) -> list[Remark]:
        name = line.about["name"].name
        return [(name, "yes")] if name in self.names and self.intention(name) == line.about["position"] else []

    def _call_at_mine(self, line: Line) -> list[Remark]:
        yes = self._yes_at_mine(line)
        return [self._own_name(name) for name, _ in yes] if self._counting_to_a_name else yes

    def _check_vote(self, line: Line) -> list[Remark]:
        name = line.about["name"].name
        return self._yes_at_mine(line) or [(name, "no")] * (name in self.names)

    def _yes_if(self, true: object) -> list[Remark]:
        return [((self._wronged or [self._aside])[0], "yes" if true else "no")]

    def _volunteer(self, _: Line) -> list[Remark]:
        waiting = [name for name in self.names if (self._card.word, name) not in self._been_up]
        return [self._own_name(name) for name in waiting[:1]]

    def _give_fake(self, line: Line) -> list[Remark]:
        self._dictating = self.fake(line.about["name"].name if "name" in line.about else self._aside)
        return [(self._aside, self._dictating)]

    def _check_read_back(self, line: Line) -> list[Remark]:
        likeness = difflib.SequenceMatcher(None, folded(self._dictating), folded(line.about["text"])).ratio()
        return [(self._aside, "yes" if likeness >= _CLOSE_ENOUGH else "try again")]

    def _introduce(self, _: Line) -> list[Remark]:
        if len(self._seated) == len(self.names):
            return [(self._aside, "that's everyone")]
        self._aside = self.names[len(self._seated)]
        return [(self._aside, self._rng("introduction", self._aside).choice(_INTRODUCTIONS).format(self._aside))]

    def _check_greeting(self, line: Line) -> list[Remark]:
        name = line.about["names"][-1].name
        if self._seated[-1:] == [name] and self._aside != name:  # it is being said again
            return self._introduce(line)
        if len(self._seated) < len(self.names):
            if not (_said_alike(name, self._aside) or (self._call_offered and name.endswith(self._call_offered))):
                return [(self._aside, f"no, it's {self._aside}")]
            self._take_seat(name)
        elif self._seated[-1:] != [name]:
            return [(self._aside, "that wasn't a name")]
        return self._introduce(line)

    def _check_name(self, line: Line) -> list[Remark]:
        if len(self._seated) == len(self.names):
            return [(self._aside, "that wasn't a name")]
        right = _said_alike(line.about["name"].name, self._aside)
        return [(self._aside, "yes" if right else f"no, it's {self._aside}")]

    def _answer_roll_call(self, line: Line) -> list[Remark]:
        name = line.about["name"].name
        joining = name not in self.names
        return [(self._aside, self._calls.get(name, name))] if joining else [self._own_name(name)]


def _said_alike(one: str, other: str) -> bool:
    sounds = [set(listed.sounds) for name in (one, other) if (listed := first_names().get(folded(name)))]
    return folded(one) == folded(other) or (len(sounds) == 2 and bool(sounds[0] & sounds[1]))


_RESPONSES: dict[Wording, Callable[[Minds, Line], list[Remark]]] = {
    **dict.fromkeys((lines.DEFINITION, lines.AGAIN_FOR, lines.WHO_WAS_THAT), Minds.raised_hands),
    **dict.fromkeys((*_SAY_BACKS, lines.AND_WHO_ELSE, lines.ABSTAINS, lines.LAST_CHANCE), Minds._check_say_back),
    **dict.fromkeys((lines.WHICH_NUMBER, lines.WHICH_NUMBER_AGAIN, lines.WHICH_OF_TWO), Minds._give_number),
    **dict.fromkeys((lines.WHICH_FAVOURITE, lines.FAVOURITE_AGAIN), Minds._name_a_favourite),
    lines.NUMBER_MISSED: Minds._give_number,
    **dict.fromkeys((lines.THINK, lines.WHO_IS_NEXT, lines.WHO_IS_READY), Minds._volunteer),
    **dict.fromkeys((lines.YOUR_FAKE, lines.THEIR_SLIP), Minds._give_fake),
    **dict.fromkeys((lines.ONCE_MORE, lines.WHICH_WORD, lines.SPELL_THE_WORD), Minds._give_fake),
    lines.WHO_PLAYS: Minds._introduce,
    lines.WELCOME_AND_NEXT: Minds._check_greeting,
    lines.NAME_AGAIN: lambda minds, _: [(minds._aside, minds._aside)],
    lines.IS_THAT_ALL: lambda minds, _: minds._yes_if(len(minds._seated) == len(minds.names)),
    **dict.fromkeys((lines.NAME_RIGHT, lines.SPELT_RIGHT), Minds._check_name),
    **dict.fromkeys((lines.ROLL_CALL, lines.SAY_CALL, lines.SAY_IT_AGAIN), Minds._answer_roll_call),
    lines.SPELL_NAME: lambda minds, _: [(minds._aside, ", ".join(minds._aside.upper()))],
    **dict.fromkeys((lines.READ_BACK, lines.READ_BACK_CHANGE, lines.SHOWN_BACK), Minds._check_read_back),
    lines.THIS_ONE: Minds._call_at_mine,
    lines.VOTE_RIGHT: Minds._check_vote,
    lines.WHOSE_VOTE: lambda minds, _: [minds._own_name(name) for name in minds._wronged[:1]],
    lines.ANY_WRONG: lambda minds, _: minds._yes_if(minds._wronged),
    lines.IS_IT_YOURS: lambda minds, line: minds._yes_if(line.about["name"].name in minds._wronged),
}
