"""`croupier eligible`: who in a roster qualifies, by the classic rules, without Discord."""

import os
import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from babel import default_locale

from bot.offline.files import printed, read, write
from core.eligibility.roster import summary
from core.eligibility.roster.cells import is_blank
from core.eligibility.roster.columns import Column
from core.eligibility.roster.draft import Draft, propose
from core.eligibility.roster.headings import Role
from core.eligibility.roster.rows import SECTION, SHEET
from core.eligibility.roster.tables import MAX_BYTES, book_of, names
from core.eligibility.roster.verdicts import judge, without_verdicts
from core.eligibility.roster.words import plain
from core.eligibility.rules import CLASSIC_PROJECTS, Status
from core.errors import RuleError
from core.files.spreadsheets import decimal_mark_in
from core.language import ENGLISH

_ROLES = (Role.STATUS, Role.HOURS, Role.GPA, Role.COURSEWORK)
_WORD_OPTIONS = {
    "--undergraduate": (Role.STATUS, False),
    "--graduate": (Role.STATUS, True),
    "--completed": (Role.COURSEWORK, True),
    "--not-completed": (Role.COURSEWORK, False),
}
_UNNUMBERED = {SHEET: "sheet", SECTION: "section"}


class Choices(NamedTuple):
    """The command's options, which answer what Discord's menus would ask."""

    status: str | None
    columns: Sequence[str | None]  # in the order of `_ROLES`
    words: Sequence[list[str] | None]  # in the order of `_WORD_OPTIONS`
    tables: Sequence[int]  # from 1
    is_confirmed: bool


def report(file: Path, output: Path, choices: Choices) -> list[str]:
    """Write the verdicts' file, and give the lines to print."""
    data = read(file, MAX_BYTES + 1)
    if os.path.isfile(output) and output.samefile(file):  # noqa: PTH113 (Path.is_file can raise)
        raise RuleError(f"{output} is the roster itself. Name another file with --output.")
    draft = _draft_of(data, choices)
    if not choices.is_confirmed and (questions := list(_questions(draft, choices))):
        closing = (
            "Nothing was written. Add these options, changed as needed, or --yes to take them."
        )
        remarks = [*summary.left_out(draft), *draft.book.remarks]
        raise RuleError(*printed(*questions, *remarks, "", closing))
    verdicts = judge(draft)
    write(output, verdicts.file)
    tallies = (
        f"{ENGLISH.text(project.title)}  {ENGLISH.text(summary.tally(cells))}"
        for project, cells in verdicts.tallies.items()
    )
    return printed(
        summary.size(len(verdicts.students)),
        *tallies,
        "",
        summary.fault_count(verdicts),
        *summary.first_faults(verdicts),
        *summary.warnings(verdicts),
        "",
        *summary.how_read(draft),
        f"Wrote {output}.",
    )


def _draft_of(data: bytes, choices: Choices) -> Draft:
    book = book_of(data, decimal_mark_in(default_locale("LC_NUMERIC") or ""))
    book = without_verdicts(book, CLASSIC_PROJECTS, ENGLISH)
    if not all(1 <= number <= len(book.tables) for number in choices.tables):
        raise RuleError(f"--table takes a number from 1 to {len(book.tables)}.")
    usual = Status[choices.status.upper()] if choices.status else None
    draft = propose(book, CLASSIC_PROJECTS, usual, sorted({one - 1 for one in choices.tables}))
    for role, name in zip(_ROLES, choices.columns, strict=True):
        if name is not None:
            draft = draft.with_column(role, _column_named(draft, role, name))
    for (option, (role, meaning)), typed in zip(_WORD_OPTIONS.items(), choices.words, strict=True):
        texts = draft.columns[role].counts if role in draft.columns else {}
        for word in typed or ():
            if not (chosen := [text for text in texts if plain(text) == plain(word)]):
                raise RuleError(
                    f'{option}: "{word}" is not in the {role} column. '
                    f"Check its spelling, or name the column with --{role}-column."
                )
            draft = draft.with_words(role, meaning, chosen, among=())
    return draft


def _number_of(column: Column) -> str:
    return _UNNUMBERED.get(column.place) or str(column.place + 1)


def _option_value(column: Column | None, draft: Draft) -> str:
    if not column:
        return "none"
    namesakes = [one for one in draft.offered if plain(one.label) == plain(column.label)]
    return shlex.quote(column.label) if column.label and len(namesakes) == 1 else _number_of(column)


def _column_named(draft: Draft, role: Role, name: str) -> Column | None:
    columns = draft.candidates(role)
    headed = [one for one in columns if one.label and plain(one.label) == plain(name)]
    found = headed or [one for one in columns if _number_of(one) == name]
    if len(found) == 1:
        return found[0]
    if name.lower() == "none":
        return None
    cause = "Several columns are" if found else "No filled column is"
    raise RuleError(*printed(f'--{role}-column: {cause} called "{name}".', *_columns(draft)))


def _columns(draft: Draft) -> Iterator[str]:
    yield "The columns, by number:"
    for column in draft.offered:
        name, samples = map(ENGLISH.text, (summary.name_of(column), summary.samples(column)))
        yield f"  {_number_of(column)}. {name}: {samples}"


def _questions(draft: Draft, choices: Choices) -> Iterator[object]:
    """Ask what the options leave open, and show the options that would accept each proposal."""
    if draft.book.has_doubtful_tables and not choices.tables:
        yield "Which tables list the students?"
        for number, table in enumerate(draft.book.tables, 1):
            headings = ENGLISH.text(names(table.headings))
            yield f"  {number}. {ENGLISH.text(summary.place_of(table))}: {headings}"
        yield "    " + " ".join(f"--table {at + 1}" for at in draft.chosen_tables)
    if draft.is_odd():
        yield from summary.oddities(draft)
        yield "If that is as it should be:"
        yield "    --yes"
    named = {role for role, name in zip(_ROLES, choices.columns, strict=True) if name is not None}
    if doubts := [role for role in draft.doubts() if role not in named]:
        yield from _columns(draft)
    for role in doubts:
        yield f"{ENGLISH.text(summary.TITLES[role])}: which column?"
        if role is Role.HOURS:
            yield summary.HOURS_CAUTION
        if role is Role.STATUS and role not in draft.columns:
            yield "If all the students have the same status, give it as --status."
        column = draft.columns.get(role)
        yield f"    --{role}-column {_option_value(column, draft)}"
    typed = {plain(word) for words in choices.words for word in words or ()}
    for role in draft.needs():
        if words := [
            one for one in draft.asked(role) if not is_blank(one) and plain(one) not in typed
        ]:
            yield from _word_question(draft, role, words)


def _word_question(draft: Draft, role: Role, words: Sequence[str]) -> Iterator[str]:
    options = {meaning: option for option, (its, meaning) in _WORD_OPTIONS.items() if its is role}
    yield f"{ENGLISH.text(summary.TITLES[role])}: what do these words mean?"
    for word in words:
        meaning = draft.words[role].meanings.get(word)
        if meaning is None:
            either = " or ".join(options.values())
            yield f"  {shlex.quote(word)} is left as unknown, unless it is given as {either}."
        else:
            yield f"    {options[meaning]} {shlex.quote(word)}"
