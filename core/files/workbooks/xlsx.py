"""An Excel workbook, as openpyxl reads it."""

import re
import warnings
from collections.abc import Iterator
from functools import cached_property

import openpyxl
from openpyxl.cell import Cell, MergedCell
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Color
from openpyxl.styles.colors import COLOR_INDEX
from openpyxl.styles.proxy import StyleProxy
from openpyxl.styles.styleable import StyleableObject
from openpyxl.worksheet.worksheet import Worksheet

from core.files.values import PLAIN, Look, Sheet
from core.files.workbooks.grid import MARGIN, Grid, text_of, with_part
from core.files.workbooks.limits import Limits
from core.files.workbooks.package import Package

# openpyxl warns of features that it could not save, and nothing is saved here.
warnings.filterwarnings("ignore", module="openpyxl")

_WHITE, _BLACK = {"FFFFFF", "theme 0"}, {"000000", "theme 1"}
_PADDED = re.compile(r"0{2,40}")
_LAST_ROW = 1 << 20


def sheets_in(package: Package, limits: Limits, decimal_mark: str) -> list[Sheet]:
    book = openpyxl.load_workbook(package.open(), data_only=True, rich_text=True, keep_links=False)
    reader = _Reader(package, limits, decimal_mark)
    return [reader.sheet(page) for page in book.worksheets]


class _Reader:
    def __init__(self, package: Package, limits: Limits, decimal_mark: str) -> None:
        self._package, self._limits, self._decimal_mark = package, limits, decimal_mark
        self._looks: dict[int, Look] = {}  # by the number of the style

    def sheet(self, page: Worksheet) -> Sheet:
        grid = Grid(self._limits)
        self._usual_font = Cell(page, 1, 1).font
        rows = {number - 1: row for number, row in page.row_dimensions.items()}
        hidden_rows = {at for at, row in rows.items() if row.hidden}
        row_fills = {at: self._look_of(row).fill for at, row in rows.items()}
        hidden_columns: set[int] = set()
        column_fills: dict[int, str] = {}
        height, width = self._extent(page)
        for span in page.column_dimensions.values():
            columns = range((span.min or 1) - 1, min(span.max or 1, width))
            hidden_columns.update(columns if span.hidden else ())
            column_fills |= dict.fromkeys(columns, self._look_of(span).fill)
        for row, cells in enumerate(page.iter_rows(max_row=height, max_col=width)):
            for column, cell in enumerate(cells):
                text, look = self._text_of(cell), self._look_of_cell(cell)
                # A cell with no style of its own takes the colour of its whole row or column.
                if not cell.has_style and (fill := row_fills.get(row) or column_fills.get(column)):
                    look = look._replace(fill=fill)
                if row in hidden_rows or column in hidden_columns:
                    look = look._replace(hidden=True)
                grid.put(range(row, row + 1), range(column, column + 1), text, look)
        for area in page.merged_cells.ranges:
            grid.merge(range(area.min_row - 1, area.max_row), area.min_col - 1)
        return grid.sheet(
            page.title,
            is_hidden=page.sheet_state != "visible",
            has_conditional_looks=bool(page.conditional_formatting),
        )

    def _extent(self, page: Worksheet) -> tuple[int, int]:
        """Return the rows and columns to read. A formula with no saved result gets its own text."""
        height, width = page.max_row, page.max_column
        if self._limits.cells.allows(height * width) and not self._package.has_formulas:
            return height, width
        # Stray formatting far from the table is no reason to refuse it.
        last_row = last_column = 1
        for row, column, written in self._written_in(page):
            last_row, last_column = row, max(column, last_column)
            self._limits.cells.check(last_row * last_column)
            cell = page.cell(row, column)
            if isinstance(cell, Cell) and cell.value is None and cell.data_type == "n":
                cell.value = str(getattr(written, "text", written))
        return min(height, last_row + MARGIN), min(width, last_column + MARGIN)

    def _written_in(self, page: Worksheet) -> Iterator[tuple[int, int, object]]:
        """Yield each value or formula. Unlike `page.iter_rows`, this creates no empty cells."""
        stream = self._streamed_book[page.title]
        stream.reset_dimensions()
        for row, values in enumerate(stream.iter_rows(values_only=True), 1):
            if row > _LAST_ROW:
                raise ValueError("Excel has no such row.")
            self._limits.gaps.take(len(values))
            yield from ((row, at, one) for at, one in enumerate(values, 1) if one is not None)

    @cached_property
    def _streamed_book(self) -> openpyxl.Workbook:
        return openpyxl.load_workbook(self._package.open(), read_only=True, keep_links=False)

    def _text_of(self, cell: Cell | MergedCell) -> str:
        value = cell.value
        if isinstance(value, int | float) and cell.has_style and not isinstance(value, bool):
            # These two formats change what a number means: 007 is an id, and 88% is not 0.88.
            if _PADDED.fullmatch(cell.number_format) and float(value).is_integer():
                return f"{int(value):0{len(cell.number_format)}}"
            if cell.number_format.endswith("%") and not cell.number_format.endswith("\\%"):
                return text_of(round(value * 100.0, 12), self._decimal_mark) + "%"
        return text_of(value, self._decimal_mark)

    def _look_of_cell(self, cell: Cell | MergedCell) -> Look:
        look = self._look_of(cell)
        if isinstance(cell.value, CellRichText):
            for part in cell.value:
                if isinstance(part, TextBlock) and part.text.strip():
                    look = with_part(look, self._look_of_font(part.font))
        if cell.comment:
            look = look._replace(comment=cell.comment.text.strip() or "…")
        return look

    def _look_of(self, styled: StyleableObject) -> Look:
        if not styled.has_style:
            return PLAIN
        if (style := styled.style_id) not in self._looks:
            fill = styled.fill
            colours = [stop.color for stop in getattr(fill, "stop", ())] or [
                getattr(fill, "fgColor", None) if fill.fill_type else None
            ]
            key = "+".join(_colour_key(colour, _WHITE) for colour in colours)
            if fill.fill_type not in (None, "solid"):
                key = f"{fill.fill_type} {key}"
            look, border = self._look_of_font(styled.font), styled.border
            is_crossed = bool(border.diagonalUp or border.diagonalDown)
            self._looks[style] = look._replace(fill=key, struck=look.struck or is_crossed)
        return self._looks[style]

    def _look_of_font(self, font: StyleProxy | InlineFont) -> Look:
        usual = self._usual_font
        name = (font.rFont if isinstance(font, InlineFont) else font.name) or usual.name
        size = font.sz or usual.sz
        return Look(
            ink="" if font.color == usual.color else _colour_key(font.color, _BLACK),
            bold=bool(font.b),
            italic=bool(font.i),
            underlined=bool(font.u),
            struck=bool(font.strike),
            font="" if (name, size) == (usual.name, usual.sz) else f"{name} {size or 0:g}",
        )


def _colour_key(colour: Color | None, plain: set[str]) -> str:
    if colour is None or colour.type == "auto":
        return ""
    if colour.type == "theme":
        key = f"theme {colour.theme}"
    elif colour.type == "rgb":
        key = colour.rgb[-6:].upper()
    else:  # The numbers past the palette stand for the system's own black and white.
        key = COLOR_INDEX[colour.indexed][-6:] if colour.indexed < 64 else ""
    if colour.tint:
        return f"{key} {colour.tint:+.2f}"
    return "" if key in plain else key
