"""An OpenDocument spreadsheet, as odfdo reads it."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from string import digits
from typing import TypeVar

from odfdo import Cell, Column, Document, Element, Row, Style, Table

from core.files.values import Look, Sheet
from core.files.workbooks.grid import Grid, text_of, with_part
from core.files.workbooks.limits import Limits
from core.files.workbooks.package import Package

_Repeatable = TypeVar("_Repeatable", Cell, Column, Row)

# 007 is an id, 88% is not 0.88, TRUE is not 1, and an error is not 0.
_NOT_JUST_A_NUMBER = re.compile(r"0\d+|.*%|[^\W\d]+|#.+|Err:\d+")
_NO_COLOUR = {"TRANSPARENT", "FFFFFF"}
_MOST_PARENTS = 10
_PARTS = "text:p//text:span[normalize-space()]|office:annotation"


def sheets_in(package: Package, limits: Limits, decimal_mark: str) -> list[Sheet]:
    document = Document(package.open())
    if not document.get_type().startswith("spreadsheet"):
        raise ValueError("It is another kind of document.")
    styles = _Styles(document)
    tables = [one for one in document.body.children if isinstance(one, Table)]
    return [_sheet(table, styles, limits, decimal_mark) for table in tables]


class _Styles:
    def __init__(self, document: Document) -> None:
        self._styles: dict[tuple[str | None, str | None], Style] = {
            (style.family, style.name): style
            for style in document.get_styles()
            if isinstance(style, Style)
        }
        self._usual = self.properties("table-cell", "Default")
        self._looks: dict[tuple[str, str], Look] = {}
        self.conditional = {
            name for (_, name), style in self._styles.items() if style.get_element("style:map")
        }

    def properties(self, family: str, name: str | None) -> dict[str, str]:
        """Those of a style, over those that it inherits."""
        names = [name]
        while (style := self._styles.get((family, names[-1]))) and style.parent_style:
            if len(names) > _MOST_PARENTS:
                break
            names.append(style.parent_style)
        found: dict[str, str] = {}
        for each in [None, *reversed(names)]:
            if style := self._styles.get((family, each)):
                for group in style.children:
                    found |= group.attributes
        return found

    def look(self, family: str, name: str) -> Look:
        if (family, name) not in self._looks:
            its = self._usual | self.properties(family, name)
            fill, ink = (
                its.get(key, "").lstrip("#").upper() for key in ("fo:background-color", "fo:color")
            )
            self._looks[family, name] = Look(
                fill="" if fill in _NO_COLOUR else fill,
                ink="" if ink == "000000" else ink,
                bold=its.get("fo:font-weight", "normal") not in ("normal", "400"),
                italic=its.get("fo:font-style", "normal") != "normal",
                underlined=_has_line(its, "underline"),
                struck=_has_line(its, "line-through"),
                font="" if _font_of(its) == _font_of(self._usual) else _font_of(its),
            )
        return self._looks[family, name]


def _has_line(properties: dict[str, str], line: str) -> bool:
    """LibreOffice gives a line's style, its type, or both."""
    keys = (f"style:text-{line}-style", f"style:text-{line}-type")
    return any(properties.get(key, "none") != "none" for key in keys)


def _font_of(properties: dict[str, str]) -> str:
    name = properties.get("style:font-name", "").rstrip(digits)  # Calibri1 is Calibri again.
    return f"{name} {properties.get('fo:font-size', '')}".strip()


def _sheet(table: Table, styles: _Styles, limits: Limits, decimal_mark: str) -> Sheet:
    grid = Grid(limits)
    columns = list(_placed(table, Column, "descendant::table:table-column"))
    starts = [places.start for places, _ in columns]
    column_styles = [(one.default_cell_style, _is_hidden(one)) for _, one in columns]
    is_conditional = table.get_element("calcext:conditional-formats") is not None
    for rows, row in _placed(table, Row, "descendant::table:table-row[not(ancestor::draw:frame)]"):
        row_style = row.get_attribute_string("table:default-cell-style-name")
        is_row_hidden = _is_hidden(row)
        # Asking once for the row is far quicker than asking each cell.
        has_own_looks = row.get_element(f"*[{_PARTS}]") is not None
        for places, cell in _placed(row, Cell, "table:table-cell|table:covered-table-cell"):
            text, own_style = _text_of(cell, decimal_mark), cell.style or row_style
            # A repeated cell with no style of its own takes that of each column that it is in.
            parts = list(_by_column(places, starts))
            limits.stored_cells.take(len(parts) - 1)
            for part, column in parts:
                column_style, is_hidden = column_styles[column] if columns else (None, False)
                style = own_style or column_style or "Default"
                is_conditional |= style in styles.conditional
                look = styles.look("table-cell", style)
                if has_own_looks:
                    look = _with_parts(cell, look, styles)
                if is_hidden or is_row_hidden:
                    look = look._replace(hidden=True)
                grid.put(rows, part, text, look)
            if height := cell.get_attribute_string("table:number-rows-spanned"):
                grid.merge(range(rows.start, rows.start + int(height)), places.start)
    return grid.sheet(
        table.name or "",
        is_hidden=styles.properties("table", table.style).get("table:display") == "false",
        has_conditional_looks=is_conditional,
    )


def _placed(
    parent: Element, kind: type[_Repeatable], path: str
) -> Iterator[tuple[range, _Repeatable]]:
    """odfdo's own iterators would copy a row that is repeated a million times."""
    start = 0
    for element in parent.get_elements(path):
        if isinstance(element, kind):
            places = range(start, start + max(element.repeated or 1, 1))
            yield places, element
            start = places.stop


def _by_column(places: range, starts: list[int]) -> Iterator[tuple[range, int]]:
    """Split a run of places wherever a new run of columns starts."""
    first, last = bisect_right(starts, places.start), bisect_right(starts, places.stop - 1)
    edges = [places.start, *starts[first:last], places.stop]
    for at in range(len(edges) - 1):
        yield range(edges[at], edges[at + 1]), first - 1 + at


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
