"""The CSV files that Croupier writes. Excel opens them with their accents, and runs none of it."""

import csv
import io
import re
from collections.abc import Iterable

# A spreadsheet that expects another separator begins a cell after each of those, quoted or not.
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
    # Excel parts a .csv at tabs only if it is in UTF-16.
    return text.getvalue().encode("utf-16" if delimiter == "\t" else "utf-8-sig", errors="replace")


def delimiter_for(decimal_mark: str) -> str:
    """What Excel expects between cells, where that is the decimal mark."""
    return ";" if decimal_mark == "," else ","


def delimiter_in(locale: str) -> str:
    return delimiter_for(decimal_mark_in(locale))


def decimal_mark_in(locale: str) -> str:
    """Where it is a comma, Excel takes 3.6 for a date.

    >>> [decimal_mark_in(locale) for locale in ("de", "pt-BR", "es-419", "en-US", "")]
    [',', ',', '.', '.', '.']
    """
    from babel import UnknownLocaleError, numbers

    try:
        return numbers.get_decimal_symbol(locale.replace("-", "_") or "en")
    except (UnknownLocaleError, ValueError):
        return "."
