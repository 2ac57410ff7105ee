"""/check: marks the output of the classic programs, privately, and stores nothing."""

import re
from collections import Counter
from functools import partial

import discord

from bot.features import uploads
from bot.runtime.feature import Feature, describe
from bot.runtime.incoming import Incoming
from bot.runtime.replies import Reply, private
from bot.ui.markup import Markup, bold, markup
from bot.ui.screen import Accent, Divider, Download, Heading, Screen, Small, Text
from core.files.archives import check_size
from core.files.spreadsheets import delimiter_in
from core.marking import RESULTS_FILE, mark_upload, results_file
from core.marking.marks import MAX_OUTPUTS, Program, Result, Row
from core.messages import say, say_as, say_counted

marking = Feature("check")

_FEW = 3  # results shown in full, so that results.csv is on a phone's first screen
_LONGEST_PATH = 70
_MOODLE_SUFFIX = re.compile(r"_assignsubmission_file_?(?=/)")
_LOOKS = {
    Result.CORRECT: ("✅", say_as("mark", "Correct"), Accent.FELT),
    Result.WRONG: ("❌", say_as("mark", "Wrong"), Accent.RED),
    Result.NOT_CHECKED: ("❔", say_as("mark", "Not checked"), Accent.GOLD),
}
_PROGRAMS = {
    Program.DEAL: say_as("program", "Deal"),
    Program.DUEL: say_as("program", "Duel"),
    Program.TRICK: say_as("program", "Trick"),
}


@marking.command(say("Mark the output of a student's deal, duel or trick program"))
@describe(file=say("One output as text, or a ZIP of up to {most}", most=MAX_OUTPUTS))
async def check(incoming: Incoming, file: discord.Attachment) -> Reply:
    check_size(file.size)
    work = partial(mark_upload, uploads.name_of(file))
    async with incoming.deferred_if_slow():
        rows = await uploads.read(file, incoming.request.member, work)
    delimiter = delimiter_in(incoming.request.discord_locale)
    return private(_one(rows[0]) if len(rows) == 1 else _many(rows, delimiter))


def _one(row: Row) -> Screen:
    sign, label, accent = _LOOKS[row.mark.result]
    return Screen(
        Heading(markup("{} {}", sign, label)),
        Text(_where(row)),
        Text(markup("> {}", row.quoted)) if row.quoted else None,
        Divider() if row.quoted else None,
        Text(row.mark.detail),
        Small(say("Nothing is stored.")),
        accent=accent,
    )


def _many(rows: list[Row], delimiter: str) -> Screen:
    counts = Counter(row.mark.result for row in rows)
    totals = (
        markup("{} {} · **{}**", sign, label, counts[result])
        for result, (sign, label, _) in _LOOKS.items()
    )
    worst_first = Result.WRONG, Result.NOT_CHECKED
    flagged = [row for result in worst_first for row in rows if row.mark.result is result]
    first, others = flagged[:_FEW], flagged[_FEW:]
    more = say_counted("{count} more is not Correct.", "{count} more are not Correct.", len(others))
    return Screen(
        Heading(say_counted("{count} result", "{count} results", len(rows))),
        Text(*totals),
        Divider() if flagged else None,
        *(block for row in first for block in (Text(_with_sign(row)), Small(row.mark.detail))),
        Text(more) if others else None,
        Download(
            RESULTS_FILE,
            partial(results_file, rows, delimiter=delimiter),
            [Small(*map(_with_sign, others))],
        ),
        Small(say("Nothing is stored.")),
        accent=_LOOKS[flagged[0].mark.result if flagged else Result.CORRECT][2],
    )


def _with_sign(row: Row) -> Markup:
    return markup("{} {}", _LOOKS[row.mark.result][0], _where(row))


def _where(row: Row) -> Markup:
    """Name the file, program and line. A long path keeps its ends: the student and the file."""
    path, half = _MOODLE_SUFFIX.sub("", row.file), _LONGEST_PATH // 2
    if len(path) > _LONGEST_PATH:
        path = f"{path[:half]}…{path[-half:]}"
    program = [_PROGRAMS[row.program]] if row.program else []
    line = [say("Line {line}", line=str(row.mark.line))] if row.mark.line else []
    parts = [bold(path), *program, *line]
    return markup(" · ".join("{}" for _ in parts), *parts)
