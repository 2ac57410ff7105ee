"""An OpenDocument spreadsheet, as odfdo reads it."""

import re
import zipfile
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from string import digits

from lxml.etree import iterparse  # type: ignore[import-untyped]
from odfdo import Cell, Column, Element, Row, Style, Table

from core.files.values import Look, Sheet
from core.files.workbooks.grid import Grid, text_of, with_part
from core.files.workbooks.limits import Limits
from core.files.workbooks.package import Package

_WANTED = ("{*}style", "{*}default-style", "{*}table-column", "{*}table-row", "{*}table")
# 007 is an id, 88% is not 0.88, TRUE is not 1, and an error is not 0.
_NOT_JUST_A_NUMBER = re.compile(r"0\d+|.*%|[^\W\d]+|#.+|Err:\d+")
_NO_COLOUR = {"TRANSPARENT", "FFFFFF"}
_MOST_PARENTS = 10
_PARTS = "text:p//text:span[normalize-space()]|office:annotation"


def sheets_in(package: Package, limits: Limits, decimal_mark: str) -> list[Sheet]:
    styles, sheets = _Styles(), []
    reader = _SheetReader(styles, limits, decimal_mark)
    for element in _elements_of(package):
        match element:
            case Style():
                styles.add(element)
            case Column():
                reader.add_column(element)
            case Row():
                reader.add_row(element)
            case Table():  # A table's end tag comes after its rows.
                if element.parent and element.parent.tag == "office:spreadsheet":
                    sheets.append(reader.sheet(element))
                reader = _SheetReader(styles, limits, decimal_mark)
    if not sheets:
        raise ValueError("It is another kind of document.")
    return sheets


def _elements_of(package: Package) -> Iterator[Element]:
    """Stream the elements. `odfdo.Document` would hold every row, at over 1 KiB for each cell."""
    with zipfile.ZipFile(package.open()) as archive:
        for name in ("styles.xml", "content.xml"):
            if name in archive.namelist():
                for _, node in iterparse(archive.open(name), tag=_WANTED, resolve_entities=False):
                    yield (element := Element.from_tag(node))
                    if isinstance(element, Row):
                        node.clear(keep_tail=True)


class _Styles:
    def __init__(self) -> None:
        self._styles: dict[tuple[str | None, str | None], Style] = {}
        self.conditional: set[str | None] = set()
        self.look = cache(self._look)

    def add(self, style: Style) -> None:
        self._styles[style.family, style.name] = style
        if style.get_element("style:map"):
            self.conditional.add(style.name)

    def properties(self, family: str, name: str | None) -> dict[str, str]:
        """Return a style's properties, including the inherited ones."""
        names = [name]
        while (style := self._styles.get((family, names[-1]))) and style.parent_style:
            if len(names) > _MOST_PARENTS:
                break
            names.append(style.parent_style)
        found: dict[str, str] = {}
        for each in [None, *reversed(names)]:  # The default style has no name.
            if style := self._styles.get((family, each)):
                for group in style.children:
                    found |= group.attributes
        return found

    def _look(self, family: str, name: str) -> Look:
        usual = self.properties("table-cell", "Default")
        style = usual | self.properties(family, name)
        fill = style.get("fo:background-color", "").lstrip("#").upper()
        ink = style.get("fo:color", "").lstrip("#").upper()
        return Look(
            fill="" if fill in _NO_COLOUR else fill,
            ink="" if ink == "000000" else ink,
            bold=style.get("fo:font-weight", "normal") not in ("normal", "400"),
            italic=style.get("fo:font-style", "normal") != "normal",
            underlined=_has_any(style, "text-underline-style", "text-underline-type"),
            struck=_has_any(style, "text-line-through-style", "text-line-through-type")
            or _has_any(style, "diagonal-bl-tr", "diagonal-tl-br"),
            font="" if _font_of(style) == _font_of(usual) else _font_of(style),
        )


def _has_any(properties: dict[str, str], *lines: str) -> bool:
    return any(properties.get(f"style:{line}", "none") != "none" for line in lines)


def _font_of(properties: dict[str, str]) -> str:
    name = properties.get("style:font-name", "").rstrip(digits)  # Calibri1 is the same as Calibri.
    return f"{name} {properties.get('fo:font-size', '')}".strip()


class _SheetReader:
    """A repeated row or cell is read once. odfdo's own iterators would copy it a million times."""

    def __init__(self, styles: _Styles, limits: Limits, decimal_mark: str) -> None:
        self._styles, self._limits, self._decimal_mark = styles, limits, decimal_mark
        self._grid = Grid(limits)
        self._rows = self._columns = range(0)  # the indexes of the latest row and column
        self._starts: list[int] = []  # the first index of each run of alike columns
        self._runs: list[tuple[str | None, bool]] = []  # each run's (style, is hidden)
        self._is_conditional = False

    def add_column(self, column: Column) -> None:
        self._columns = _after(self._columns, column)
        self._starts.append(self._columns.start)
        self._runs.append((column.default_cell_style, _is_hidden(column)))

    def add_row(self, row: Row) -> None:
        rows = self._rows = _after(self._rows, row)
        row_style = row.get_attribute_string("table:default-cell-style-name")
        is_row_hidden = _is_hidden(row)
        # Asking once for the row is far quicker than asking each cell.
        has_own_looks = row.get_element(f"*[{_PARTS}]") is not None
        places = range(0)
        for cell in (child for child in row.children if isinstance(child, Cell)):
            places = _after(places, cell)
            text, own_style = _text_of(cell, self._decimal_mark), cell.style or row_style
            # A repeated cell with no style of its own takes the style of each column it spans.
            parts = _by_column(places, self._starts)
            self._limits.stored_cells.take(len(parts) - 1)
            for part, run in parts:
                column_style, is_hidden = self._runs[run] if self._runs else (None, False)
                style = own_style or column_style or "Default"
                self._is_conditional |= style in self._styles.conditional
                look = self._styles.look("table-cell", style)
                if has_own_looks:
                    look = _with_parts(cell, look, self._styles)
                if is_hidden or is_row_hidden:
                    look = look._replace(hidden=True)
                self._grid.put(rows, part, text, look)
            if height := cell.get_attribute_string("table:number-rows-spanned"):
                self._grid.merge(range(rows.start, rows.start + int(height)), places.start)

    def sheet(self, table: Table) -> Sheet:
        has_rules = table.get_element("calcext:conditional-formats") is not None
        return self._grid.sheet(
            table.name or "",
            is_hidden=self._styles.properties("table", table.style).get("table:display") == "false",
            has_conditional_looks=self._is_conditional or has_rules,
        )


def _after(places: range, element: Cell | Column | Row) -> range:
    return range(places.stop, places.stop + max(element.repeated or 1, 1))


def _by_column(places: range, starts: list[int]) -> list[tuple[range, int]]:
    """Split a range of cells where runs of columns start, and give each part its run's index."""
    first, last = bisect_right(starts, places.start), bisect_right(starts, places.stop - 1)
    edges = [places.start, *starts[first:last], places.stop]
    return [(range(*ends), run) for run, ends in enumerate(pairwise(edges), first - 1)]


def _is_hidden(line: Row | Column) -> bool:
    return line.get_attribute_string("table:visibility") in ("collapse", "filter")


def _text_of(cell: Cell, decimal_mark: str) -> str:
    shown = "\n".join(paragraph.inner_text for paragraph in cell.get_elements("text:p"))
    if (number := cell.get_attribute_string("office:value")) is not None:
        if _NOT_JUST_A_NUMBER.fullmatch(shown):
            return shown
        return text_of(float(number), decimal_mark)
    if cell.type in ("boolean", "date", "time"):
        return text_of(cell.value, decimal_mark)
    return shown or (text_of(cell.value, decimal_mark) if cell.type else cell.formula or "")


def _with_parts(cell: Cell, look: Look, styles: _Styles) -> Look:
    for part in cell.get_elements(_PARTS):
        if part.tag == "office:annotation":
            comment = "\n".join(paragraph.inner_text for paragraph in part.paragraphs)
            look = look._replace(comment=comment.strip() or "…")
        else:
            style = part.get_attribute_string("text:style-name") or ""
            look = with_part(look, styles.look("text", style))
    return look
