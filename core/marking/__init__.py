"""Marks the output of students' deal, duel and trick programs. Anything unclear is `Not checked`.

- `submissions` groups a class's files by student, and `outputs` examines each file.
- `transcript` finds the cards in a file. `deal`, `duel` and `trick` check them against the rules.
- `hands` compares a deal's four hands with its pack.
- `leftovers` finds crashes, and cards that belong to no game.
"""

from collections.abc import Iterable

from core.errors import refusal
from core.files.archives import File, files_in, is_archive
from core.files.spreadsheets import csv_file
from core.language import Language
from core.marking.marks import Row
from core.messages import say as say

RESULTS_FILE = "results.csv"


def mark_upload(name: str, data: bytes) -> list[Row]:
    r"""Mark one output, or a ZIP of them.

    >>> [row] = mark_upload("ann.txt", b"Al drew King of Hearts\nJo drew Ace of Clubs\nAl wins!")
    >>> str(row.program), str(row.mark.result), row.mark.line
    ('duel', 'Wrong', 3)
    """
    from core.marking.submissions import mark_files, without_litter  # slow to import

    if not is_archive(name):
        return mark_files([File(name, lambda most: data[:most])])
    if not (rows := mark_files(without_litter(files_in(data)), is_limited=True)):
        raise refusal("That ZIP has no files to check. Send one with the outputs in it.")
    return rows


def results_file(rows: Iterable[Row], language: Language, delimiter: str = ",") -> bytes:
    cells = (
        (file, program or "", mark.result, mark.line or "", language.text(mark.detail or ""))
        for file, program, mark, _ in rows
    )
    return csv_file([("file", "program", "result", "line", "detail"), *cells], delimiter)
