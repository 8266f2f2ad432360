"""Sort first_names.tsv and give each name its pronunciations, which would take a Pi many minutes at start-up.

To add a name, add a line with the name, a tab and its rarity, and run this.
"""

from pathlib import Path

from voicegame import first_names
from voicegame.hearing.phonetics.pronouncing import name_sounds

MOST_WAYS = 3


def main():
    names = sorted(first_names.first_names().values(), key=lambda each: (each.rarity, each.name))
    rows = [(each.name, str(each.rarity), *(each.sounds or name_sounds(each.name)[:MOST_WAYS])) for each in names]
    text = "".join("\t".join(row) + "\n" for row in rows)
    Path(first_names.__file__).with_suffix(".tsv").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
