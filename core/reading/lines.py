"""Reads free text line by line, after removing any line numbering."""

import re
from itertools import pairwise

from core.reading.count import Piece, Reason
from core.reading.outline import Outline

_MARKED_NUMBER = re.compile(
    r"(?<![^\s,;])(?:(?:#|No\. ?)(\d{1,5})[.):]?|[(\[]?(\d{1,5})[.)\]])(?=[ \t]+\S)(?! \d+[.)])"
)
_BARE_NUMBER = re.compile(r"(\d{1,6})(?:\s*[:,;]|\s+-\s|\s)\s*(?=\S)")
_LINES_TO_BE_SURE = 5


def read_lines(text: str, outline: Outline) -> None:
    lines = [line.strip(", \t") for line in _without_marked_numbers(text).split("\n")]
    for number, line in enumerate(_without_bare_numbers(lines, outline), 1):
        outline.read(number, line)
    if sum(map(text.count, "[{")) > sum(map(text.count, "]}")):  # It may have been cut short.
        number = text.rstrip().count("\n") + 1
        outline.found.doubts.append(Piece(number, f"…{lines[number - 1][-20:]}", Reason.TWO_WAYS))


def _without_marked_numbers(text: str) -> str:
    """Remove "1.", "2)" or "#3" if they count up from 1. A line's first may skip or restart."""
    kept, done, last = [], 0, None
    for match in _MARKED_NUMBER.finditer(text):
        number = int(match[1] or match[2])
        begins_line = text[max(match.start() - 9, 0) : match.start()].rstrip(" ")[-1:] in "\n"
        is_next = last is not None and (number == last + 1 or (begins_line and number > last))
        if is_next or (begins_line and number <= 1):
            kept.append(text[done : match.start()])
            done, last = match.end(), number
    return ",".join([*kept, text[done:]])


def _without_bare_numbers(lines: list[str], outline: Outline) -> list[str]:
    """Remove leading numbers if they rise from line to line, and a card follows each."""
    leads = {at: lead for at, line in enumerate(lines) if (lead := _BARE_NUMBER.match(line))}
    steps = {int(later[1]) - int(earlier[1]) for earlier, later in pairwise(leads.values())}
    is_sure = len(leads) >= _LINES_TO_BE_SURE
    if not steps or min(steps) < 1 or (steps != {1} and not is_sure):
        return lines
    rests = {at: lines[at][lead.end() :] for at, lead in leads.items()}
    if not all(outline.context.phrase(rest).mentions for rest in rests.values()):
        return lines
    if not is_sure:  # "2 KH" may be two copies, and "2 3 of hearts" two cards.
        outline.found.doubts.append(Piece(min(leads) + 1, lines[min(leads)], Reason.TWO_WAYS))
    return [rests.get(at, line) for at, line in enumerate(lines)]
