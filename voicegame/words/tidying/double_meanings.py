"""Everyday words that are rude only in telling company: "kicked in the nuts", but not "a bag of nuts"."""

import re
from functools import cache

from voicegame.words.tidying.steps import headed_list

# The names in braces are the headings of lists/double_meanings.txt.
_LIKELY = (
    r"(?:{owner}(?: {size})*|(?:slang|word|name|term) for(?: an?| the)?) {plain}",
    r"(?:{flesh}(?: {size})*|{owner}(?: {size})+) {part}",
    r"{sexed} (?!muff|junk|tackle|crotch|bosom|breast|crown){part}",
    r"(?:{size}|an? \w+s) (?!balls|nuts|knob|winkle){plain}",  # folded, "a pirate's" is "a pirates"
    r"{deed} {person}(?! (?:on|over|out|up|in the|with))",
)
_SURE = (
    r"(?:kick|punch|hit|knee|whack|grab)\w*(?: \w+){{0,2}} (?:in|by) the {part}",
    r"(?:{flesh}|(?!dogs){owner}) {anatomy}(?! (?:cat|willow|pack|trap|prize|up))",
)


def has_a_double_meaning(words: str, company: set[str]) -> bool:
    """`words` are folded, and `company` holds those that might clear them."""
    is_cleared = not headed_list("double_meanings")["innocent"].isdisjoint(company)
    return bool(_pattern(_SURE).search(words) or (not is_cleared and _pattern(_LIKELY).search(words)))


@cache
def _pattern(frames: tuple[str, ...]) -> re.Pattern[str]:
    listed = dict(headed_list("double_meanings"))
    listed["deed"] = frozenset(re.sub(r"^(\w+?)e?\b", r"\1(?:e|e?s|ed|ing)?", deed) for deed in listed["deed"])
    kinds = {kind: f"(?:{'|'.join(sorted(words))})" for kind, words in listed.items()}
    return re.compile(rf"\b(?:{'|'.join(frames).format(**kinds)})\b(?! of\b)")
