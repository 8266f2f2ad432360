"""Short games with every kind of fact in them. Each folder of fixtures holds them as that version saved them."""

from voicegame.game import facts
from voicegame.game.card import Card
from voicegame.game.player import Player
from voicegame.game.rules import Entry, Terms, Voting
from voicegame.game.scoring import Slip

NIAMH = Player("Niamh", "neev", "purple", ("N IY V",))
SLIPS = (
    Slip("a Turkish hat", ("Zoë",)),
    Slip("a holder for a hot cup", real=True),
    Slip("a cap from Turkey", ("Bob",)),
    Slip("a small fish"),
)
EVERY_FACT = [
    facts.Agreed(
        Terms("deck-around", Voting.IN_TURN, 15, 1, Entry.KEYBOARD, True, 1, False, 60, ("/decks/ours.csv",), seed=7)
    ),
    facts.Joined(Player("Ann")),
    facts.Joined(Player("Bob")),
    facts.Joined(Player("Zoë")),
    facts.Joined(NIAMH),
    facts.PhonesOpened("4821"),
    facts.Seated("Bob", "9f86d081"),
    facts.Drawn(1, Card("Quab", "a young bird"), "Ann", 1),
    facts.Discarded(1),
    facts.Drawn(2, Card("yex", "to hiccup", "verb", "yecks", ("a hiccup",), family=False), "Ann", 1),
    facts.Worded(2, Card("zarf", "a holder for a hot cup", "noun")),
    facts.HandedIn(2, "Zoë", 'a "Turkish"\nhatt 🎩'),
    facts.SentBack(2, "Zoë"),
    facts.HandedIn(2, "Zoë", "a Turkish hat"),
    facts.HandedIn(2, "Bob", "a cap from Turkey"),
    facts.Passed(2, "Niamh"),
    facts.Shuffled(2, SLIPS, removed=False),
    facts.Voted(2, "Bob", 4),
    facts.Withdrawn(2, "Bob"),
    facts.Voted(2, "Bob", 2),
    facts.Voted(2, "Zoë", 2),
    facts.Voted(2, "Niamh", None),
    facts.Closed(2),
    facts.Revealed(2),
    facts.Reopened(2),
    facts.Voted(2, "Zoë", 4),
    facts.Voted(2, "Niamh", 1),
    facts.Closed(2),
    facts.Revealed(2),
    facts.Merged(2, 1, 3),
    facts.Seated("Bob", None),
    facts.Left("Niamh"),
    facts.Ended(),
]

HAT, HOLDER = ("a fez", "a hat from Fez"), ("a cup holder",)
SINCE_VERSION_3 = [
    facts.Agreed(Terms(rotating=True, words=1, children=True, favourite=True, finale=True)),
    *(facts.Joined(Player(name)) for name in ("Ann", "Bob", "Zoë")),
    facts.Drawn(1, Card("zarf", "a holder for a hot cup", children=True, wordings=HOLDER, bluffs=(HAT,)), "Ann", 1),
    facts.Doubled(1),
    facts.Compared(1, "a Turkish hat", "a cap from Turkey", same=False),
    facts.Shuffled(1, SLIPS, removed=False),
    facts.Voted(1, "Bob", 2),
    facts.Voted(1, "Zoë", 4),
    facts.Closed(1),
    facts.Favoured(1, "Bob", 1),
    facts.Favoured(1, "Zoë", None),
    facts.Crowned(1),
    facts.Revealed(1),
    facts.Ended(),
]


def until(kind):
    """The facts before the first of a kind."""
    return EVERY_FACT[: [type(fact) for fact in EVERY_FACT].index(kind)]
