"""Tables in text: CSV, TSV, Markdown, or columns parted by spaces; with a header or without."""

import csv
import re
from collections import Counter
from dataclasses import dataclass
from itertools import islice, product

from core.reading import prose
from core.reading.columns import MAX_COLUMNS, SAMPLE_ROWS, Layout, Row, find_layout, role
from core.reading.grammar import Grammar, Phrase
from core.reading.prose import Line
from core.reading.tally import Tally
from core.reading.vocabulary import RANKS, SUITS

_DELIMITERS = ("\t", "|", ";", ",", " ")
_SPACED_CELL = re.compile(r'"([^"]*)"|(\S+(?: (?:of|de) \S+)?)', re.IGNORECASE)
_CARD_PART = re.compile("[CSRNn?]")
_CARD_WORDS = {*RANKS, *SUITS}
_ID = re.compile(r"\d+[\t|;,]")
_MAX_ROW_LENGTH = 2000
_GLANCE = 6  # Lines enough to tell a plain list from a table.


@dataclass(frozen=True, slots=True)
class Table:
    delimiter: str
    width: int
    header: Line | None
    layout: Layout
    is_ragged: bool = False  # Some programs leave out the empty cells at the end of a row.


def find_table(lines: list[Line], grammar: Grammar) -> Table | None:
    """The table that the first lines show, unless they read as well without one."""
    sample = [line for line in lines[:SAMPLE_ROWS] if len(line[1]) <= _MAX_ROW_LENGTH]
    for at, line in enumerate(sample):
        if grammar.read(line[1]).cards:  # It is no header, whatever else it holds.
            break
        if table := _under_header(line, sample[at + 1 :], grammar):
            return table
    return _without_header(sample, grammar)


def read_table(table: Table, lines: list[Line], tally: Tally) -> None:
    start, header = table.header or (0, None)
    prose.read_lines([line for line in lines[:SAMPLE_ROWS] if line[0] < start], tally)
    for number, text in lines:
        if number < start:
            continue
        tally.grammar.budget.spend(0.15)
        if text == header or text[:5].lower().startswith(("# ", "//", "total")) or _is_rule(text):
            tally.skip(number, text)
        elif row := _row(text, table, tally):
            table.layout.read(number, text, row, tally)
        elif not (phrase := tally.grammar.read(text)).cards and not _ID.match(text):
            prose.pass_over(number, text, phrase, tally)
        elif phrase.cards == ["joker"]:
            tally.add(number, text, phrase)
        else:
            tally.problem(number, text, f"The other rows have {table.width} columns. Match them.")
    table.layout.explain(tally)


def _row(text: str, table: Table, tally: Tally) -> Row | None:
    """A line's cells, unless it has too few or too many, or is a title."""
    row = _cells(text, table.delimiter) if len(text) <= _MAX_ROW_LENGTH else []
    if len(row) != table.width:
        is_padded = table.is_ragged and len(row) > min(table.layout.used)
        if any(row[table.width :]) or (len(row) < table.width and not is_padded):
            return None
        row = (row + [""] * table.width)[: table.width]
    for at in table.layout.used:
        if row[at].lower() in _CARD_WORDS:  # The usual case, and quick.
            return row
        if _CARD_PART.search(tally.grammar.read(row[at]).shape):
            return row
    return row if table.header and sum(map(bool, row)) > 1 else None


def _is_rule(text: str) -> bool:
    return not text.strip('-=:+|_`,;\t" ')


def _under_header(header: Line, below: list[Line], grammar: Grammar) -> Table | None:
    for delimiter in _DELIMITERS:
        names = _cells(header[1], delimiter) if delimiter in header[1] else []
        if not 1 < len(names) <= MAX_COLUMNS:
            continue
        roles = {role(name, grammar) for name in names} - {""}
        is_by_suit = sum(grammar.tokenizer.fold(name) in SUITS for name in names) > 1
        if delimiter == " " and (len(roles) < 2 or is_by_suit):
            continue  # Any title has spaces, and spaces cannot show an empty cell.
        if not is_by_suit and not roles & {"card", "suit", "rank", "value"}:
            continue
        width = len(names)
        rows = [_cells(text, delimiter) for _, text in below if not _is_rule(text)]
        shortest = width if delimiter == " " else 2
        fitting = [row for row in rows if len(row) >= shortest and not any(row[width:])]
        if len(fitting) * 2 > len(rows):
            is_ragged = sum(len(row) < width for row in fitting) > 1
            fitting = [(row + [""] * width)[:width] for row in fitting]
            if layout := find_layout(header[0], names, fitting, grammar):
                # A lost cell could turn a score into a rank, but never into a whole card.
                cannot_shift = len(layout.used) == len(layout.sources) and delimiter != " "
                return Table(delimiter, width, header, layout, is_ragged or cannot_shift)
    return None


def _without_header(sample: list[Line], grammar: Grammar) -> Table | None:
    card_like = (line for line in sample if re.search("[CS]", grammar.read(line[1]).shape))
    glance = list(islice(card_like, _GLANCE))
    phrases = [grammar.read(text) for _, text in glance]
    unclear = sum(map(_is_unclear, phrases))
    if len(phrases) < 2 or unclear * 2 <= len(phrases) or _are_holdings(phrases):
        return None
    lines = glance + [line for line in sample if line[0] > glance[-1][0] and not _is_rule(line[1])]
    for delimiter in _DELIMITERS:
        if delimiter not in lines[0][1] + lines[1][1]:
            continue
        rows = [_cells(text, delimiter) for _, text in lines]
        [(width, count)] = Counter(map(len, rows)).most_common(1)
        if 1 < width <= MAX_COLUMNS and count * 3 >= len(rows) * 2:
            rows = [row for row in rows if len(row) == width]
            layout = find_layout(lines[0][0], [""] * width, rows, grammar)
            if layout and layout.ignored and not _hides_cards(layout, rows, grammar):
                return Table(delimiter, width, None, layout)
    return None


def _is_unclear(phrase: Phrase) -> bool:
    return bool(phrase.strays or phrase.holdings or phrase.fault or _repeats_a_card(phrase))


def _repeats_a_card(phrase: Phrase) -> bool:
    """Whether a card is named twice, as by a code and a name, and not multiplied as in "2x AS"."""
    has_copies = "p" in phrase.shape or "q" in phrase.shape
    return not has_copies and len(set(phrase.meaning)) < len(phrase.cards)


def _are_holdings(phrases: list[Phrase]) -> bool:
    """Whether lines like "Spades 2 3" list ranks by suit, and not a suit, a rank and a score."""
    if any("C" in p.shape or (p.cards and p.strays) for p in phrases):
        return False
    shapes = {phrase.shape.replace("R", "N") for phrase in phrases}
    if len(shapes) > 2 or any("M" in shape or "S:" in shape for shape in shapes):
        return True
    if all(shape.startswith("SNNN") for shape in shapes) and not any(map(_repeats_a_card, phrases)):
        return True
    suits = {phrase.texts[phrase.shape.index("S")] for phrase in phrases}
    return len(suits) == len(phrases) and shapes != {"S,N,N"}


def _hides_cards(layout: Layout, rows: list[list[str]], grammar: Grammar) -> bool:
    """With no header to vouch for it, a column is ignored only if it holds no other card."""
    for row, at in product(rows, layout.ignored):
        if not row[at].isdigit() and (others := set(grammar.read(row[at]).meaning)):
            taken = (grammar.read(source.format(*row)) for source in layout.sources)
            if others - {card for phrase in taken for card in phrase.meaning}:
                return True
    return False


def _cells(text: str, delimiter: str) -> list[str]:
    if delimiter == " ":
        return [quoted or bare for quoted, bare in _SPACED_CELL.findall(text)]
    if '"' in text:
        cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
    else:
        cells = text.split(delimiter)
    return [cell.strip() for cell in cells]
