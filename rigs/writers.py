"""A family at the microphone: they whisper, hesitate and are fussy about the read-back, while the rest chat."""

import difflib
import random
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from rigs.parlour import Onlookers
from voicegame.audio.samples import RATE
from voicegame.frontends.spoken.dictation.revising import sound
from voicegame.language import lines
from voicegame.simulation.minds import Minds
from voicegame.simulation.whispers import SOFTLY, whispered
from voicegame.words.tidying.tidy import tidy

_CORRECTIONS = ("no, {new}", "{new}, not {old}", "no, I said {new}", "no, it's {new}", "no")
_FIRST_PROMPTS = (lines.YOUR_FAKE, lines.THEIR_SLIP)
_PAUSE = " ... "


def family_fakes(held_out):
    return (Path(__file__).parent / "wordings" / "family_fakes.txt").read_text().splitlines()[1:][held_out::2]


class Fussy(Minds):
    """Each says yes only to what sounds just like their fake, and gives up at the second offer of a way out."""

    def __init__(self, names, cards, seed, fakes):
        super().__init__(names, cards, seed)
        self.meant, self.tries, self.offers = {}, {}, {}  # by word and name
        self._unused, self._offered_text = list(fakes), ""

    def fake(self, name):
        if (self._card.word, name) not in self.meant:
            self.meant[self._card.word, name] = self._unused.pop()
        return self.meant[self._card.word, name]

    def follow(self, line):
        remarks, key = super().follow(line), (self._card.word, self._aside)
        line = self._question
        if line.wording in lines.SECRET:
            self._offered_text = line.about["text"]
            right = self.same(self._offered_text, self.fake(self._aside), self._card)
            self.tries.setdefault(key, set()).add(self._offered_text)
            return [(self._aside, "yes" if right else self._correction(key))]
        if (
            line.wording is lines.SPELL_THE_WORD
            and (change := self._one_change())
            and len(change[1]) > 3
            and change[1].isalpha()
        ):
            return [(self._aside, ", ".join(change[1].upper()))]
        if line.wording is lines.OFFER_WAYS_OUT:
            self.offers[key] = self.offers.get(key, 0) + 1
            return [(self._aside, "let me try again" if self.offers[key] == 1 else "bluff for me")]
        return remarks

    @staticmethod
    def same(text, fake, card):
        return sound(text) in (sound(fake), sound(tidy(fake, card.word, card.part)))

    def _one_change(self):
        old, new = self._offered_text.lower().replace(",", "").split(), self.fake(self._aside).lower().split()
        changes = [each for each in difflib.SequenceMatcher(None, old, new).get_opcodes() if each[0] != "equal"]
        if len(changes) != 1 or changes[0][0] != "replace" or changes[0][4] - changes[0][3] > 2:
            return None
        return " ".join(old[slice(*changes[0][1:3])]), " ".join(new[slice(*changes[0][3:5])])

    def _correction(self, key):
        if not (change := self._one_change()) or len(change[1]) < 4:  # nobody says "the, not a"
            return "no"
        way = self._rng("correction", key[1], str(len(self.tries[key]))).choice(_CORRECTIONS)
        return way.format(old=change[0], new=change[1])


@dataclass
class Manners:
    """Probabilities, for each visit."""

    whisper: float = 0.6  # or else a murmur
    pause: float = 0.15  # of 2.5 s, in mid-sentence
    um: float = 0.15
    stray_ending: float = 0.1
    talk_before: float = 0.25  # from across the table, while the writer collects their thoughts
    talk_after: float = 0.15  # within a second of the writer's last word
    talk: list[str] = field(default_factory=list)


class Writers(Onlookers):
    manners = Manners()

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.secrets = []  # when each fake began, its words, whether whispered, and its sound at a voice's own level
        self.thinking, self.visits, self.log = 0.0, [], []
        self._chance, self._line, self._whispers = random.Random(self._rng.random()), None, False

    def saying(self, line, *, private):
        if line.wording in _FIRST_PROMPTS and line.wording is not (self._line and self._line.wording):
            self._whispers = self._chance.random() < self.manners.whisper
        self._line = line
        self.log.append((self._room.now, line))
        super().saying(line, private=private)

    def _speak(self, remark):
        if not self._private:
            super()._speak(remark)
            return
        name, text = remark
        first, fake = self._line.wording in _FIRST_PROMPTS, text == self.minds.fake(name)
        said = self._with_slips(text) if first else text
        voice = self._voices[self.minds.names.index(name)]
        parts = [np.pad(voice(part), (0, round(2.5 * RATE))) for part in said.split(_PAUSE)]
        samples = np.concatenate(parts)[: -round(2.5 * RATE)]
        samples = SOFTLY * (whispered(samples, self._chance.getrandbits(16)) if self._whispers else samples)
        wait = 0.0
        if first and self._chance.random() < self.manners.talk_before:
            wait = self._talk_from_afar(name, 0.0) + self._chance.uniform(0.5, 3.0)
        if first and self._chance.random() < self.manners.talk_after:
            self._talk_from_afar(name, wait + len(samples) / RATE + self._chance.uniform(0.0, 1.0))
        self.thinking += wait + 2.5 * (len(parts) - 1)
        self.log.append((self._room.now + wait, f"{name} {'whispers' if self._whispers else 'murmurs'}: {said}"))
        self._room.after(wait, lambda: self._room.speak(samples, close=True))
        if fake:
            self.secrets.append((self._room.now + wait, text, self._whispers, samples))

    def _with_slips(self, text):
        words, chance, manners = text.split(), self._chance, self.manners
        if chance.random() < manners.pause:
            at = chance.choice([len(words) - 1, chance.randrange(2, max(len(words), 3))])
            text = " ".join(words[:at]) + _PAUSE + " ".join(words[at:])
        text = f"um, {text}" if chance.random() < manners.um else text
        return (
            f"{text}, {chance.choice(['huh', 'I think', 'yeah'])}" if chance.random() < manners.stray_ending else text
        )

    def _talk_from_afar(self, writer, after):
        seat = self._chance.choice([at for at, name in enumerate(self.minds.names) if name != writer])
        samples = self._voices[seat](text := self._chance.choice(self.manners.talk))
        self.log.append((self._room.now + after, f"(talk) {text}"))
        self._room.after(after, lambda: self._room.speak(samples))
        return len(samples) / RATE
