"""Workbooks: `package` checks the ZIP, a library reads it, and `grid` lays its cells out."""

from core.errors import RuleError
from core.files.values import Purpose, Sheet
from core.files.workbooks.limits import Limits
from core.files.workbooks.package import Package


def sheets_of_workbook(data: bytes, purpose: Purpose, decimal_mark: str) -> list[Sheet]:
    limits = Limits(purpose)
    try:
        package = Package(data, limits)
        # Each library is slow to import, and most bots never need both.
        if package.is_open_document:
            from core.files.workbooks.ods import sheets_in
        else:
            from core.files.workbooks.xlsx import sheets_in
        return sheets_in(package, limits, decimal_mark)
    except (RuleError, ImportError):
        raise
    except Exception as error:  # On a damaged file, the libraries raise errors of every kind.
        raise RuleError(purpose.unreadable) from error
