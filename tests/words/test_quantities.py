import pytest

from voicegame.words.tidying.tidy import tidy

FRACTIONS = {
    "3/5 of a pint": "three fifths of a pint",
    "⅛ of a cheese": "an eighth of a cheese",
    "2¾ lbs": "two and three quarter pounds",
    "4 1/2 ells": "four and a half ells",
    "1-1/2 oz": "one and a half ounces",
    "1/100th of a rupee": "a hundredth of a rupee",
    "⅔ cup": "two thirds of a cup",
    "a 2/3 majority": "a two thirds majority",
    "1/2 pint": "half a pint",
    "3/4 mile": "three quarters of a mile",
    "a ¾ in. bolt": "a three quarter inch bolt",
    "a dance in 3/4 time": "a dance in three four time",
    "open 24/7": "open twenty-four seven",
}
PLAIN_NUMBERS = {
    "a 2.5 inch nail": "a two point five inch nail",
    "0.25 kg": "zero point two five kilograms",
    "colder than −12 °C": "colder than minus twelve degrees celsius",
    "12,345 men": "twelve thousand three hundred and forty-five men",
    "10² bees": "ten squared bees",
    "2*3": "two times three",
    "under a 2x4": "under a two by four",
    "<3 inches": "less than three inches",
    "the 101st day": "the hundred and first day",
    "twenty one eels": "twenty-one eels",
}
RANGES_AND_RATIOS = {
    "a 6-7 year old": "a six to seven year old",
    "between 3–4 feet": "between three and four feet",
    "5-10%": "five to ten percent",
    "odds of 10:1": "odds of ten to one",
    "a ratio of 1:12": "a ratio of one to twelve",
    "the 3rd-4th century": "the third to fourth century",
}
MONEY = {
    "£3 billion": "three billion pounds",
    "$1.5m": "one point five million dollars",
    "£1": "one pound",
    "a £5 note": "a five pound note",
    "£2.50": "two pounds fifty",
    "$0.99": "ninety-nine cents",
    "€5-€10": "five to ten euros",
    "worth 2s 6d": "worth two shillings six pence",
    "50p": "fifty pence",
}
UNITS = {
    "1 ft": "one foot",
    "9 ft tall": "nine feet tall",
    "a 9 ft pole": "a nine foot pole",
    "5'6\" tall": "five foot six tall",
    "5 m²": "five square metres",
    "60 mph": "sixty miles an hour",
    "a 45° angle": "a forty-five degree angle",
    "1 in 10": "one in ten",
    "5m people": "five million people",
}
TIMES = {
    "at 6:00": "at six o'clock",
    "at 9.30": "at nine thirty",
    "at 3:05": "at three oh five",
    "from 5-6pm": "from five to six p-m",
    "built in 1666": "built in sixteen sixty-six",
    "in 2020": "in twenty twenty",
    "1760 yards": "one thousand seven hundred and sixty yards",
    "from 1914-18": "from nineteen fourteen to eighteen",
    "of the 1840s": "of the eighteen forties",
    "in her 40's": "in her forties",
    "c. 500 BC": "about five hundred b-c",
    "on March 15": "on march the fifteenth",
    "to march 5 miles": "to march five miles",
}
ROMAN = {
    "Louis XIV's wig": "louis the fourteenth's wig",
    "Henry V": "henry the fifth",
    "a ruff worn by elizabeth i": "a ruff worn by elizabeth the first",
    "King Zog I": "king zog the first",
    "World War I": "world war one",
    "Type II diabetes": "type two diabetes",
    "the XIX century": "the nineteenth century",
    "the numeral XIV": "the numeral x-i-v",
    "an IV drip": "an i-v drip",
    "the war I fought": "the war i fought",
    "a mix for Malcolm X": "a mix for malcolm x",
}


@pytest.mark.parametrize(
    ("written", "read"), (FRACTIONS | PLAIN_NUMBERS | RANGES_AND_RATIOS | MONEY | UNITS | TIMES | ROMAN).items()
)
def test_a_quantity_is_read_as_a_person_would_say_it(written, read):
    assert tidy(written) == read
    assert tidy(read) == read


def test_an_endless_number_is_read_digit_by_digit():
    assert tidy("7" * 300).split() == ["seven"] * 300
