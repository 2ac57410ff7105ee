"""Free lines, as people type them and programs print them."""

import re
from collections import Counter
from itertools import pairwise

from core.cards import AnyCard
from core.messages import say
from core.reading import records
from core.reading.findings import Findings, Line, UnreadableError
from core.reading.outline import Outline
from core.reading.phrases import Phrases

_LEADING_NUMBER = re.compile(r"\s*(\d{1,6})(?:\s*[:,;]|\s+-\s|-(?=[^\W\d]\w)|\s)\s*(?=\S)")
_FIELD = r"""\s*['"]?([^\W\d]\w{0,30})['"]?\s*[=:]\s*['"]?([^,'"(){}\[\]=:\n]{0,40})['"]?\s*"""
_OBJECT = re.compile(rf"(?:\b[A-Za-z]\w{{0,30}} ?)?[(\[{{<]((?:{_FIELD},?){{2,12}}+)[)\]}}>]")
_CLASS_NAME = re.compile(r"\b(?:Playing)?Card(?=[(\[{])")

_NUMBERS_OR_RANKS = say(
    'Line numbers or ranks? Number lines as "1.", and write ranges as "2 to 9".'
)


def read_lines(text: str, phrases: Phrases) -> Findings:
    if "=" in text or "{" in text or "(" in text:
        text = _OBJECT.sub(lambda printed: _spelled_out(printed, phrases), text)
    lines = numbered_lines(_CLASS_NAME.sub("", text))
    unnumbered = _without_numbers(lines)
    if not unnumbered:
        return Outline(phrases, lines).finish()
    readings, errors = [], []
    for version in (unnumbered, lines):
        try:
            readings.append(Outline(phrases, version).finish())
        except UnreadableError as error:
            errors.append(error)
    readings = [found for found in readings if found.mentions]
    if len(readings) == 2 and _cards(readings[0]) != _cards(readings[1]):
        raise UnreadableError({readings[1].mentions[0].line: _NUMBERS_OR_RANKS})
    if not readings and errors:
        raise min(errors, key=lambda error: error.count)
    return readings[0] if readings else Findings()


def numbered_lines(text: str) -> list[Line]:
    """Each line with its number. Of several blank lines, one is enough."""
    lines = text.split("\n")
    return [
        Line(number, line)
        for number, (above, line) in enumerate(pairwise(["", *lines]), 1)
        if line.strip() or above.strip()
    ]


def _cards(found: Findings) -> Counter[AnyCard]:
    return Counter(card for mention in found.mentions for card in mention.cards)


def _without_numbers(lines: list[Line]) -> list[Line] | None:
    """The lines less their leading numbers, if those rise as line numbers do."""
    leads = {
        at: lead for at, line in enumerate(lines) if (lead := _LEADING_NUMBER.match(line.text))
    }
    numbers = [int(lead[1]) for lead in leads.values()]
    steps = {later - earlier for earlier, later in pairwise(numbers)}
    is_rising = (steps == {1} and numbers[0] < 2) or (len(numbers) > 4 and min(steps) > 0)
    if not is_rising and not (len(numbers) == 1 and leads[min(leads)][0].rstrip().endswith(":")):
        return None
    return [
        Line(line.number, line.text[leads[at].end() :]) if at in leads else line
        for at, line in enumerate(lines)
    ]


def _spelled_out(printed: re.Match[str], phrases: Phrases) -> str:
    """What Python or Java prints for a card object, as a person would write it."""
    record = records.sort_cells(
        [(k, v.strip()) for k, v in re.findall(_FIELD, printed[1])], phrases
    )
    if [phrases.read(text).is_sound for text, _ in record.cards] != [True]:
        return printed[0]
    text, own = record.cards[0]
    remarks = (f" ({tag})" for tag in (own, *record.tags) if tag.matters)
    return f"{text}{''.join(remarks)}," + "\n" * printed[0].count("\n")
