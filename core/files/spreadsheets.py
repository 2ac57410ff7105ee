"""Writes CSV files that Excel opens with the right accents, and with no cell as a formula."""

import csv
import io
import re
from collections.abc import Iterable

# A spreadsheet set to another delimiter starts a new cell there, even inside quotation marks.
_FORMULA = re.compile(r"(?:^|(?<=[,;\t\r\n]))(?=[\s\"]*[=+\-@＝＋－＠])")
_SIGN = re.compile(r"[=+\-@＝＋－＠]")
_SIGNED_NUMBER = re.compile(r"-+|\+|-\d+(?:[.,]\d+)*%?")


def csv_file(
    rows: Iterable[Iterable[str | int]], delimiter: str = ",", *, keeps_numbers: bool = False
) -> bytes:
    r"""An apostrophe goes before anything that could pass for a formula.

    >>> csv_file([["=1+1", -3, "Zoë;@x"]]).decode()
    "\ufeff'=1+1,-3,Zoë;'@x\r\n"

    Cells that came from a spreadsheet can keep their negative numbers and lone signs.

    >>> csv_file([["-3.5", "-", "-3+4"]], keeps_numbers=True).decode()
    "\ufeff-3.5,-,'-3+4\r\n"
    """

    def guarded(cell: str) -> str:
        return cell if keeps_numbers and _SIGNED_NUMBER.fullmatch(cell) else _FORMULA.sub("'", cell)

    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(
        [guarded(cell) if isinstance(cell, str) and _SIGN.search(cell) else cell for cell in row]
        for row in rows
    )
    # Excel splits a .csv at tabs only if it is in UTF-16.
    return text.getvalue().encode("utf-16" if delimiter == "\t" else "utf-8-sig", errors="replace")


def delimiter_for(decimal_mark: str) -> str:
    """Return the delimiter that Excel expects in locales with this decimal mark."""
    return ";" if decimal_mark == "," else ","


def delimiter_in(locale: str) -> str:
    return delimiter_for(decimal_mark_in(locale))


def decimal_mark_in(locale: str) -> str:
    """Return the locale's decimal mark. Where it is a comma, Excel reads 3.6 as a date.

    >>> [decimal_mark_in(locale) for locale in ("de", "pt-BR", "es-419", "en-US", "")]
    [',', ',', '.', '.', '.']
    """
    from babel import UnknownLocaleError, numbers

    try:
        return numbers.get_decimal_symbol(locale.replace("-", "_") or "en")
    except (UnknownLocaleError, ValueError):
        return "."
