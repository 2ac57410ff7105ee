"""`croupier check`: the marks, without Discord."""

import os
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

import typer
from babel import default_locale

from bot.offline.files import printed, read, write
from core.errors import RuleError
from core.files.archives import MAX_MIB, File, files_in, is_archive
from core.files.spreadsheets import delimiter_in
from core.language import ENGLISH
from core.marking import RESULTS_FILE, mark_upload, results_file
from core.marking.marks import Result, Row
from core.marking.submissions import mark_files, without_litter

_WHOLE_ZIP = (MAX_MIB << 20) + 1  # One byte over the limit shows that a file is too large.


def report(sources: list[Path], output: Path | None) -> list[str]:
    """Write the results' file, and give the lines to print."""
    target = output or Path(RESULTS_FILE)
    by_path = {file.path: file for source in sources for file in _files_of(source)}
    files = [file for file in by_path.values() if _is_input(file, target, sources)]
    if len(sources) == len(files) == 1 and sources[0].is_file():
        rows = mark_upload(files[0].path, files[0].read(_WHOLE_ZIP))
    else:
        is_hidden = not (sys.stderr and sys.stderr.isatty())
        with typer.progressbar(files, label="Checking", file=sys.stderr, hidden=is_hidden) as shown:
            rows = mark_files(_unzipped(shown))
    if not rows:
        raise RuleError("There are no files to check.")
    lines = [_line(row) for row in rows if len(rows) == 1 or row.mark.result is not Result.CORRECT]
    if len(rows) > 1:
        counts = Counter(row.mark.result for row in rows)
        order = (Result.CORRECT, Result.WRONG, Result.NOT_CHECKED)
        lines.append(" ".join(f"{result}: {counts[result]}." for result in order))
    if output or len(rows) > 1:
        write(target, results_file(rows, ENGLISH, delimiter_in(default_locale("LC_NUMERIC") or "")))
        lines.append(f"Wrote {target}.")
    return printed(*lines)


def _line(row: Row) -> str:
    place = f"{row.file}:{row.mark.line}" if row.mark.line else row.file
    program = f" ({row.program})" if row.program else ""
    return f"{place}: {row.mark.result}{program}. {ENGLISH.text(row.mark.detail or '')}".rstrip()


def _files_of(source: Path) -> Iterator[File]:
    if not os.path.lexists(source):
        raise RuleError(f"{source} does not exist.")
    if source.is_dir():
        yield from _inside(source.as_posix(), _walk(source))
    else:
        yield File(source.as_posix(), partial(read, source))


def _walk(top: Path) -> Iterator[File]:
    """List a folder's files, but no links: a student's link could point at the teacher's files."""

    def refuse(error: OSError) -> None:
        raise RuleError(f"{error.filename} cannot be read: {error.strerror}.")

    for folder, folders, names in os.walk(top, onerror=refuse):
        folders.sort()
        if (here := Path(folder)) != top:
            yield File(f"{here.relative_to(top).as_posix()}/", bytes)
        for path in (here / name for name in sorted(names)):
            if not path.is_symlink() and path.is_file():
                yield File(path.relative_to(top).as_posix(), partial(read, path))


def _inside(container: str, files: Iterable[File]) -> Iterator[File]:
    prefix = "" if container == "." else f"{container.rstrip('/')}/"
    return (file._replace(path=prefix + file.path) for file in without_litter(files))


def _unzipped(files: Iterable[File]) -> Iterator[File]:
    """Replace each ZIP by its files. One that cannot be opened gets a row with the reason."""
    for file in files:
        if not is_archive(file.path):
            yield file
            continue
        try:
            inner = files_in(file.read(_WHOLE_ZIP))
        except RuleError as error:
            yield File(file.path, partial(_refuse, error))
        else:
            yield File(f"{file.path}/", bytes)
            yield from _inside(file.path, inner)


def _refuse(error: RuleError, _: int) -> bytes:
    raise error


def _is_input(file: File, target: Path, sources: list[Path]) -> bool:
    """False for an earlier run's results at `target`. Any other input there is refused."""
    try:
        if not target.samefile(file.path):
            return True
    except OSError:
        return True
    header = results_file([], ENGLISH)
    if Path(file.path) in sources or file.read(len(header)).replace(b";", b",") != header:
        raise RuleError(f"{target} is one of the files to check. Name another with --output.")
    return False
