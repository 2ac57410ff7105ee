"""`croupier missing`: the missing-cards report, without Discord."""

import getpass
import os
import sys
from contextlib import nullcontext
from pathlib import Path

from bot.ui.markup import printable, tidy_name
from core import classic, remarks
from core.decks import Deck
from core.errors import RuleError
from core.missing import Audit, name_for
from core.reading import MAX_BYTES, read_file

STANDARD_INPUT = "-"


def report(source: str, deck: Deck, packs: int, name: str, output: Path) -> list[str]:
    """Write the report's file, and give the lines to print."""
    reading = read_file(_read(source, output))
    file_name = "" if source == STANDARD_INPUT else tidy_name(Path(source).name)
    audit = Audit.of(reading.cards, name_for(tidy_name(name), file_name, _user()), deck, packs)
    lines = [
        *classic.report(audit.name, audit.missing),
        "",
        remarks.tally(audit),
        remarks.suggestion(audit),
        *remarks.surplus(audit, reading),
        *remarks.how_read(reading),
        _write(audit, output),
    ]
    return [printable(line) for line in lines if line is not None]


def _read(source: str, output: Path) -> bytes:
    try:
        with (
            nullcontext(sys.stdin.buffer)
            if source == STANDARD_INPUT
            else Path(source).open("rb") as file
        ):
            # By the open file, which also sees through links and `< missingCards.txt`.
            if output.is_file() and os.path.samestat(os.fstat(file.fileno()), output.stat()):
                raise RuleError(f"{output} is the list itself. Name another file with --output.")
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise RuleError(f"{source} cannot be read: {error.strerror}.") from None


def _write(audit: Audit, output: Path) -> str | None:
    if not audit.missing:
        return (
            f"{output} is from an earlier run, and was left as it is." if output.is_file() else None
        )
    try:
        output.write_bytes(classic.report_file(audit.missing))
    except OSError as error:
        raise RuleError(f"{output} cannot be written: {error.strerror}. Use --output.") from None
    return f"Wrote {output}."


def _user() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        return "this list"
