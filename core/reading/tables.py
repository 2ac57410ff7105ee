"""Reads tables: a row for each card, a column for each suit, or a grid of marks."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from core.errors import RuleError
from core.files.values import Look, Sheet
from core.reading.meanings import Context, Shape, role_of, words_in
from core.reading.mentions import MAX_COLUMNS, TOO_WIDE, Column, Place, Remark
from core.reading.outline import Outline
from core.reading.records import Cell, Source, add_record, cell_of, sources_in

_ROWS_ABOVE_A_HEADER = 20
_OWN_CARDS = {Shape.CARDS, Shape.RANKS}

_Row = tuple[int, list[str]]  # its index in the sheet, and its cells
_Places = dict[int, tuple[int, int]]  # a record's column number → (row, column) in the sheet
_Record = tuple[list[Cell], list[Source], _Places]


class _Header(NamedTuple):
    """A header row, split into blocks of columns at each suit, rank or repeat of its first name.

    In the rows below, each block is one record. All blocks share the columns before the first.
    """

    row: _Row
    starts: Sequence[int]
    across: Shape | None = None  # set if each block is headed by a suit or a rank

    def records(self, row: _Row, context: Context, *, has_suit: bool = False) -> list[_Record]:
        """Split a row into records. Return none if the row has no card."""
        width, records = max(len(row[1]), len(self.row[1])), []
        if width > MAX_COLUMNS:
            raise RuleError(TOO_WIDE)
        names, texts = [cells + [""] * (width - len(cells)) for _, cells in (self.row, row)]
        shared = {at: at - self.starts[0] for at in range(self.starts[0])}
        # In a grid, the header gives the suit and the row gives the rank, or the reverse.
        is_a_grid = self.across and any(context.shape(texts[at]) for at in shared)
        for start, end in pairwise([*self.starts, width]):
            numbers = shared | {at: at - start for at in range(start, end)}
            cells = [cell_of(texts[at], names[at], number) for at, number in numbers.items()]
            places = {number: (row[0], at) for at, number in numbers.items()}
            if self.across:
                mark = Cell(Place.GRID, texts[start], "status")
                cells[len(shared)] = mark if is_a_grid else cell_of(texts[start])
                role = "suit" if self.across is Shape.SUIT else "rank"
                cells.append(Cell(Column("", width), names[start], role))
                places[width] = (self.row[0], start)
            if is_a_grid or any(texts[start:end]):
                records.append((cells, sources_in(cells, context, has_suit=has_suit), places))
        return records if any(sources for _, sources, _ in records) else []


def has_a_header(sheet: Sheet, context: Context) -> bool:
    """Whether text is a table. Without a header, its commas may just be punctuation."""
    rows = _filled_rows(sheet)[:_ROWS_ABOVE_A_HEADER]
    for at, (_, cells) in enumerate(rows):
        if Shape.CARDS in map(context.shape, cells):
            return False
        if cells[1:] and _header_in(rows[at : at + 3], context, is_first=True):
            return True
    return False


def read_table(sheet: Sheet, outline: Outline, *, is_alone: bool = True) -> None:
    context, rows, header = outline.context, _filled_rows(sheet), None
    outer = [Remark(Column("", -MAX_COLUMNS, True), Look(hidden=True))] if sheet.is_hidden else []
    if context.shape(sheet.name) is Shape.SUIT:
        outline.read(1, sheet.name)
    elif not is_alone or words_in(sheet.name.rstrip("0123456789"), context.lexicon):  # not Sheet1
        outer.append(Remark(Place.SHEET, sheet.name))

    def remarks(places: _Places) -> tuple[Remark, ...]:
        looks = {number: sheet.looks[at] for number, at in places.items() if at in sheet.looks}
        return (*outer, *(Remark(Column("", number, True), look) for number, look in looks.items()))

    last_filled = {at: number for number, cells in rows for at, text in enumerate(cells) if text}
    cards_before = len(outline.found.mentions)
    for at, row in enumerate(rows):
        (number, cells), is_first = row, len(outline.found.mentions) == cards_before
        line, filled = sheet.lines[number], {n: text for n, text in enumerate(cells) if text}
        if new_header := _header_in(rows[at : at + 3], context, is_first=is_first):
            header = new_header
            for column, name in filled.items():  # A header above an empty column may be a note.
                if not (last_filled[column] > number or role_of(name) or context.shape(name)):
                    outline.add_unused(line, name)
        elif records := header and header.records(row, context, has_suit=outline.suit is not None):
            for record, sources, places in records:
                add_record(line, record, sources, outline, *remarks(places))
        elif not header and set(map(context.shape, [*filled.values()][1:])) <= _OWN_CARDS:
            for column, text in filled.items():  # Each cell has its own look.
                outline.read(line, text, remarks({0: (number, column)}))
        else:
            places = {column: (number, column) for column in range(len(cells))}
            outline.read(line, (" " if header else ", ").join(filled.values()), remarks(places))


def _filled_rows(sheet: Sheet) -> list[_Row]:
    rows = enumerate([cell.strip() for cell in cells] for cells in sheet.rows)
    return [row for row in rows if any(row[1])]


def _header_in(rows: list[_Row], context: Context, *, is_first: bool) -> _Header | None:
    """Return the first row as a header, if it reads as one and cards follow it."""
    (_, cells), *below = rows
    shapes = [context.shape(name) for name in cells]
    if Shape.CARDS in shapes or not below or (Shape.SUIT in shapes and Shape.RANKS in shapes):
        return None
    across = Shape.SUIT if Shape.SUIT in shapes else Shape.RANKS
    starts = [at for at, shape in enumerate(shapes) if shape is across]
    sides = map(context.shape, below[0][1][: min(starts, default=0)])
    if starts[1:] and (across is Shape.SUIT or Shape.SUIT in sides):
        header = _Header(rows[0], starts, across)
        return header if any(header.records(row, context) for row in below) else None
    names = [name for name in cells if name]
    is_known = not {"card", "suit", "rank", "value"}.isdisjoint(map(role_of, names))
    # Unknown names are a header only above the first card, and with one name for each column.
    is_as_wide = is_first and names[1:] and len(cells) == len(below[0][1])
    if Shape.SUIT in shapes or context.shape(names[0]) or not (is_known or is_as_wide):
        return None
    starts = [at for at, name in enumerate(cells) if name == names[0]]
    header = _Header(rows[0], starts if starts[1:] else [0])
    is_under_a_suit = [context.shape(cell) for cell in below[0][1] if cell] == [Shape.SUIT]
    first_cards = below[-1] if is_under_a_suit else below[0]
    return header if header.records(first_cards, context, has_suit=is_known) else None
