"""Tables in text: CSV, TSV, Markdown, or columns parted by spaces; with a header or without."""

import csv
import re
from collections import Counter
from dataclasses import dataclass

from core.reading import prose
from core.reading.columns import MAX_COLUMNS, SAMPLE_ROWS, Layout, find_layout, role
from core.reading.grammar import Grammar
from core.reading.prose import Line
from core.reading.tally import Tally

_DELIMITERS = ("\t", "|", ";", ",", " ")
_SPACED_CELL = re.compile(r'"([^"]*)"|(\S+(?: (?:of|de) \S+)?)', re.IGNORECASE)
_MAX_ROW_LENGTH = 2000


@dataclass(frozen=True, slots=True)
class Table:
    delimiter: str
    width: int
    header: Line | None
    layout: Layout


def find_table(lines: list[Line], tally: Tally) -> Table | None:
    """The table that the first lines show, unless they read as well without one."""
    grammar = tally.grammar
    sample = [line for line in lines[:SAMPLE_ROWS] if len(line[1]) <= _MAX_ROW_LENGTH]
    for at, line in enumerate(sample):
        if grammar.read(line[1]).cards:
            break
        if table := _under_header(line, sample[at + 1 :], grammar):
            return table
    return _without_header(sample, grammar)


def read_table(table: Table, lines: list[Line], tally: Tally) -> None:
    start, header = table.header or (0, None)
    prose.read_lines((line for line in lines if line[0] < start), tally)
    for number, text in lines:
        if number < start:
            continue
        row = _cells(text, table.delimiter) if len(text) <= _MAX_ROW_LENGTH else []
        if (
            text == header
            or text.startswith(("# ", "//"))
            or not any(map(_has_content, row or [text]))
        ):
            tally.skipped.append((number, text))
        elif _is_row(row, table, tally.grammar):
            table.layout.read(number, text, row + [""] * (table.width - len(row)), tally)
        elif not (phrase := tally.grammar.read(text)).cards:
            prose.pass_over(number, text, phrase, tally)
        elif phrase.cards == ["joker"] and phrase.is_clean:
            tally.add(number, text, phrase)
        else:
            tally.problem(number, text, f"The other rows have {table.width} columns. Match them.")
    table.layout.explain(tally)


def _is_row(row: list[str], table: Table, grammar: Grammar) -> bool:
    """A title or a total may have as many cells as a row, but nothing of a card in them."""
    needed = max(max(source) for source in table.layout.sources) + 1
    shortest = needed if table.header and table.delimiter != " " else table.width
    if len(row) < shortest or any(row[table.width :]):
        return False
    cells = [row[at] for source in table.layout.sources for at in source]
    return (
        any(re.search("[CSRNn?]", grammar.read(cell).shape) for cell in cells)
        or all(cells)
        and bool(table.header)
        and "T" not in grammar.read(cells[0]).shape
    )


def _has_content(cell: str) -> bool:
    return bool(cell.strip("-=:+|_` "))


def _under_header(header: Line, below: list[Line], grammar: Grammar) -> Table | None:
    for delimiter in _DELIMITERS:
        names = _cells(header[1], delimiter)
        roles = {role(name, grammar) for name in names[:MAX_COLUMNS]}
        if not 1 < len(names) <= MAX_COLUMNS or not roles & {"card", "suit", "rank", "value"}:
            continue
        width = len(names)
        rows = [_cells(text, delimiter) for _, text in below if _has_content(text)]
        if delimiter == " ":
            if len(roles - {""}) < 2 or sum(len(row) == width for row in rows) * 2 <= len(rows):
                continue
            rows = [row for row in rows if len(row) == width]
        elif sum(1 < len(row) and not any(row[width:]) for row in rows) * 2 <= len(rows):
            continue
        rows = [(row + [""] * width)[:width] for row in rows if len(row) > 1]
        if layout := find_layout(header[0], names, rows, grammar):
            return Table(delimiter, width, header, layout)
    return None


def _without_header(sample: list[Line], grammar: Grammar) -> Table | None:
    lines = [line for line in sample if re.search("[CS]", grammar.read(line[1]).shape)]
    phrases = [grammar.read(text) for _, text in lines]
    unclear = sum(bool(p.strays or p.holdings or p.fault or _names_twice(p)) for p in phrases)
    if len(lines) < 2 or unclear * 2 <= len(lines) - (len(lines) > 2) or _is_by_suit(phrases):
        return None
    for delimiter in _DELIMITERS:
        rows = [_cells(text, delimiter) for _, text in lines]
        [(width, count)] = Counter(map(len, rows)).most_common(1)
        if 1 < width <= MAX_COLUMNS and count * 4 >= len(rows) * 3:
            rows = [row for row in rows if len(row) == width]
            layout = find_layout(lines[0][0], None, rows, grammar)
            if layout and layout.ignored and not _hides_cards(layout, rows, grammar):
                return Table(delimiter, width, None, layout)
    return None


def _hides_cards(layout: Layout, rows: list[list[str]], grammar: Grammar) -> bool:
    """With no header to vouch for it, a column is ignored only if it holds no other card."""
    from core.reading.grammar import CARDS

    for row in rows:
        taken = [grammar.read(" of ".join(row[at] for at in source)) for source in layout.sources]
        cards = {CARDS[card] for phrase in taken for card in phrase.cards}
        for at in layout.ignored:
            phrase = grammar.read(row[at])
            if cards and any(CARDS[card] not in cards for card in phrase.cards):
                return True
    return False


def _names_twice(phrase) -> bool:
    from core.reading.grammar import CARDS

    return len(phrase.cards) == 2 and CARDS[phrase.cards[0]] == CARDS[phrase.cards[1]]


def _is_by_suit(phrases) -> bool:
    """Whether the lines are holdings ("Spades: 2 3 K"), which can look like a suit, rank and score."""
    if not all(
        p.shape.lstrip("-(,L:w").startswith("S") and not p.strays for p in phrases if p.cards
    ):
        return False
    suits = [p.texts[p.shape.index("S")] for p in phrases if "S" in p.shape]
    if len({p.shape.replace("R", "N") for p in phrases}) > 2 or any(
        re.search("M|S:", p.shape) for p in phrases
    ):
        return True
    return len(set(suits)) == len(suits) and not all(
        re.fullmatch("S,[RN],N", p.shape) for p in phrases
    )


def _cells(text: str, delimiter: str) -> list[str]:
    if delimiter == " ":
        return [quoted or bare for quoted, bare in _SPACED_CELL.findall(text)]
    if '"' in text:
        cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
    else:
        cells = text.split(delimiter)
    return [cell.strip() for cell in cells]
