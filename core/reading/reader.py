"""Chooses how a text is laid out, and reads it that way."""

import re

from core.reading import bridge, json_lists, json_tree, prose, tables
from core.reading.tally import Reading, Tally

_ABOVE_JSON = re.compile(r"(?:(?:(?://|#).{0,200}|```\w{0,9})?\r?\n){1,20}")


def read_text(text: str) -> Reading:
    """The cards that a text names. Raises `RuleError` where it leaves any doubt.

    >>> [str(card) for card in read_text("Spade 2, qh and ten of clubs").cards]
    ['2 of Spades', 'Queen of Hearts', '10 of Clubs']
    """
    text = text.lstrip("\ufeff")
    tally = Tally()
    above = _ABOVE_JSON.match(text)
    preface = above[0].splitlines() if above else []
    # Blank lines take the preface's place, so that every line keeps its number.
    body = "\n" * len(preface) + text[above.end() if above else 0 :].rstrip().removesuffix("```")
    if json_tree.is_json(body):
        for number, line in enumerate(preface, 1):
            if line.strip():
                tally.skip(number, line)
        json_lists.read_json(body, tally)
        return tally.reading()
    lines = [
        (number, line.strip(" "))  # A tab at either end is an empty cell of a table.
        for number, line in enumerate(text.splitlines(), 1)
        if line and not line.isspace()
    ]
    if bridge.is_tagged(text):
        bridge.read_tagged(lines, tally)
    elif bridge.opens_with_hands(lines):
        bridge.read_hands(lines, tally)
    elif table := tables.find_table(lines, tally.grammar):
        tables.read_table(table, lines, tally)
    else:
        prose.read_lines(lines, tally)
    return tally.reading()
