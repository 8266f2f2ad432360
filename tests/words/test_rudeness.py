import pytest

from voicegame.words.tidying.rude import is_rude


@pytest.mark.parametrize(
    "text",
    [
        "a fucking big hat",
        "SHIT!",
        "a shitty day",
        "a motherfucker",
        "total bullshit",
        "someone who wanks",
        "a bunch of arseholes",
        "a pain in the ass",
        "a huge cock",
        "a pair of tits",
        "a total prick",
        "to be a total prick",
        "to have sex with each other",
        "a son of a bitch",
        "a donkey's penis",
        "sh1t",
        "$hit",
        "a$$hole",
        "b!tch",
        "f*ck",
        "f***ing awful",
        "s**t",
        "a f u c k",
        "f.u.c.k",
        "shiiiiit",
        "fu\u200bck",
        "ѕhіt",
        "ｓｈｉｔ",
        "**shit**",
        "phuck",
        *("boobies", "two willies", "a very big willy", "pussies", "someone who jacks off", "getting laid", "sexting"),
        *("a sock for a todger", "a boy's tinkle", "kicked in the nuts", "her enormous knockers", "great big tits"),
        *("a hairy fanny", "a front bottom", "rumpy-pumpy", "making love in a barn", "to sleep with a stranger"),
    ],
)
def test_rude_words_are_caught_however_they_are_dressed(text):
    assert is_rude(text)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "a person from Scunthorpe",
        "a cocktail from Sussex or Penistone",
        "a blue tit",
        "a male donkey or ass",
        "a cock that crows at dawn",
        "a female dog or bitch",
        "to prick your finger",
        "to prick lightly",
        "pussy willow",
        "a chink in your armour",
        "a sperm whale",
        "fear of the opposite sex",
        "to assess a classic bass",
        "a cocky cocker spaniel",
        "to titter at a therapist's analysis",
        "a shiitake mushroom with cumin",
        "a mishit ball",
        "to juggle with balls",
        "a fart in the bath",
        "the pen is mightier",
        "a *big* hat",
        "a 455 year old tree",
        "who're you",
        *("a blue-footed booby", "booby traps", "willy-nilly", "it gives you the willies", "a great tit", "feckless"),
        *("a squirrel hiding his nuts", "a knob of butter", "two big melons", "a wobbly bottom", "to need a wee wee"),
        *("to bonk someone on the head", "a camel's hump", "to sleep with a teddy", "to make lovely cakes", "willing"),
        "\ud800",
    ],
)
def test_innocent_words_are_not(text):
    assert not is_rude(text)
