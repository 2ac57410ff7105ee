"""Chooses how a text is laid out, and reads it that way."""

import re

from core.reading import bridge, json_lists, prose, tables
from core.reading.tally import Reading, Tally

_LINE_END = re.compile("\r\n|[\r\v\f\x85\u2028\u2029]")


def read_text(text: str) -> Reading:
    """The cards that a text names. Raises `RuleError` where it leaves any doubt.

    >>> [str(card) for card in read_text("Spade 2, qh and ten of clubs").cards]
    ['2 of Spades', 'Queen of Hearts', '10 of Clubs']
    """
    text = _LINE_END.sub("\n", text.lstrip("\ufeff"))
    tally = Tally()
    if json_lists.is_json(text):
        json_lists.read_json(text, tally)
        return tally.reading()
    lines = [(n, line) for n, raw in enumerate(text.split("\n"), 1) if (line := raw.strip())]
    if bridge.has_deal(text):
        bridge.read_deals(lines, tally)
    elif table := tables.find_table(lines, tally):
        tables.read_table(table, lines, tally)
    else:
        prose.read_lines(lines, tally)
    return tally.reading()
