"""Groups the files in a learning platform's ZIP by student, and decides which get a row."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath

from core.cards.classic import MISSING_FILE
from core.errors import refusal
from core.files.archives import File
from core.marking import deal
from core.marking.marks import MAX_OUTPUTS, Mark, Program, Result, Row, not_checked
from core.marking.outputs import Output, examine
from core.messages import listed, say
from core.shortening import abridged

MAX_TEXT_MIB = 8

# Hidden files and build caches. It matches from the first such part to the end of the path.
_LITTER = re.compile(
    r"(?:^|(?<=/))(?:\.(?!\.?/)|__pycache__/|cmakefiles/|cmake\w+\.txt$|thumbs\.db$|desktop\.ini$).*",
    re.IGNORECASE | re.DOTALL,
)
_PROJECT_FOLDER = re.compile(
    r"src|source|include|bin|obj|out|build|target|debug|release|x64|cmake-build.*|screenshots?",
    re.IGNORECASE,
)
# Canvas, and Moodle without folders, begin each file's name with its student.
_STUDENT = re.compile(r"([^_]+_)(?:late_)?(\d+)_(?:\d+|assignsubmission)_", re.IGNORECASE)
# File names that do not identify a student.
_GENERIC_NAME = re.compile(
    r"(?:main|program|source|out|output|deal|duel|trick|cards?|lab|task|q)[\W\d_]*"
)
_DEEPEST = 40  # folders
_MOST_OF_ONE_STUDENT = 5  # A folder with more outputs is taken to be a class's.
_NAMES_SHOWN = 4

Place = tuple[str, ...]  # a file's folders, then the student's prefix if its name has one


def without_litter(files: Iterable[File]) -> Iterator[File]:
    """Drop hidden files and build caches. Their folder stays, so that its student gets a row."""
    for file in files:
        if "__MACOSX" not in file.path.split("/") and (path := _LITTER.sub("", file.path)):
            yield file._replace(path=path)


def mark_files(files: Iterable[File], *, is_limited: bool = False) -> list[Row]:
    """Return a row for each output, and for each student who has none."""
    places: dict[Place, list[Output]] = defaultdict(list)
    count = reports = size = 0
    for file in files:
        outputs = places[_place_of(file.path)]
        if not file.path.endswith("/"):
            outputs.append(output := examine(file))
            count += bool(output.rows)
            # missingCards.txt files have their own limit.
            reports += output.report_prefix is not None
            size += output.size
            if is_limited:
                _check_limits(max(count, reports), size)
    absent = list(_without_output(places))
    if is_limited:
        _check_limits(count + len(absent), size)
    rows = [row for outputs in places.values() if _has_rows(outputs) for row in _rows(outputs)]
    return sorted(rows + absent, key=lambda row: row.file.casefold())


def _check_limits(count: int, size: int) -> None:
    if count > MAX_OUTPUTS:
        raise refusal("That ZIP has over {most} outputs. Send it in parts.", most=MAX_OUTPUTS)
    if size > MAX_TEXT_MIB << 20:
        raise refusal("That ZIP has over {most} MiB of text. Send it in parts.", most=MAX_TEXT_MIB)


def _place_of(path: str) -> Place:
    *folders, name = path.split("/", _DEEPEST)
    place = tuple(f"{folder}/" for folder in folders)
    student = _STUDENT.match(name)
    return (*place, student[1] + student[2]) if student else place


def _has_rows(outputs: list[Output]) -> bool:
    return any(one.rows or one.may_be_output or one.listings for one in outputs)


def _rows(outputs: list[Output]) -> Iterator[Row]:
    reports = [one for one in outputs if one.report_prefix is not None]
    deals = [one for one in outputs if any(listing.is_pack for listing in one.listings)]
    for report in reports:
        yield report.row(Program.DEAL, _mark_report(report, deals, len(reports)))
    for output in outputs:
        yield from output.rows
        if output.reason and output.may_be_output:
            yield output.unchecked()


def _mark_report(report: Output, deals: list[Output], reports: int) -> Mark:
    """Mark a missingCards.txt against the nearby deal that it fits best. Each run overwrites it."""
    prefix = report.report_prefix or ""
    namesakes = [one for one in deals if one.name.startswith(prefix)]
    packs = [listing for one in namesakes or deals for listing in one.listings if listing.is_pack]
    if len(report.listings) > 1:
        reason = say("This file has several lists, and I cannot tell which belongs to the deal.")
        return not_checked(reason, report.listings[1].line)
    named = set(report.listings[0].cards)
    if not (whole := [pack for pack in reversed(packs) if pack.is_whole_pack]):
        return not_checked(
            say(
                "No deal of 48 different cards lies beside this {file}. Send both in one ZIP.",
                file=MISSING_FILE,
            )
        )
    nearest = min(whole, key=lambda pack: len(named.intersection(pack.cards)))
    is_complete = sum(map(bool, report.lines)) <= len(report.listings[0].entries)
    mark = deal.mark_missing(report.listings[0], nearest, is_complete=is_complete)
    is_own = _STUDENT.match(report.name) or (namesakes and (prefix or reports == 1))
    is_sure = is_own and len(namesakes or deals) == 1 and len(whole) == len(packs)
    if mark.result is Result.WRONG and not is_sure:
        return not_checked(say("This fits no deal beside it, and I cannot tell whose it is."))
    return report.with_leftover(mark)


def _without_output(places: dict[Place, list[Output]]) -> Iterator[Row]:
    """Yield a row for each student whose files hold no output, such as only screenshots."""
    shown = {part for place in places if _has_rows(places[place]) for part in _ancestors(place)}
    shared = _shared_folders(places, shown)
    own = {place for place in places if any(one.rows for one in places[place])} - shared
    lacking: dict[Place, list[Output]] = defaultdict(list)
    for place, outputs in places.items():
        if place in shared:
            yield from _loose_files(outputs)
        elif place not in shown:
            folder = next(
                part for part in _ancestors(place) if not (part in shown or part in shared)
            )
            is_a_part = folder[:-1] not in shared and (
                own.intersection(_ancestors(folder)) or _PROJECT_FOLDER.fullmatch(folder[-1][:-1])
            )
            if not is_a_part:
                lacking[folder] += outputs
    yield from map(_row_without_output, lacking, lacking.values())


def _ancestors(place: Place) -> list[Place]:
    """From the root down, including the place itself."""
    return [place[:depth] for depth in range(len(place) + 1)]


def _shared_folders(places: dict[Place, list[Output]], shown: set[Place]) -> set[Place]:
    """Find the class's folders, which hold every file, or several students' outputs."""
    parents = {part for place in places for part in _ancestors(place)[:-1]}
    ways = [set(_ancestors(place)) for place in places if places[place] or place not in parents]
    children = Counter(place[:-1] for place in shown if place)
    return {
        *set.intersection(*ways or [set()]),
        *(place for place, count in children.items() if count > 1),
        *(
            place
            for place in places
            if sum(bool(one.rows) for one in places[place]) > _MOST_OF_ONE_STUDENT
        ),
    }


def _row_without_output(place: Place, outputs: list[Output]) -> Row:
    folder = "".join(part for part in place if part.endswith("/"))
    names = abridged((one.path.removeprefix(folder) for one in outputs), _NAMES_SHOWN)
    reason = say("I found no output as plain text, only {files}.", files=listed(names))
    file = folder if place[-1].endswith("/") else outputs[0].path
    return Row(file, None, not_checked(reason if names else say("This folder is empty.")))


def _loose_files(outputs: list[Output]) -> Iterator[Row]:
    """Give rows to unreadable files in a class's folder. Each may be a student's whole work."""
    stems = {PurePosixPath(one.name).stem for one in outputs if one.rows}
    for output in outputs:
        if output.reason and not (output.may_be_output or _is_source_of(output, stems)):
            yield output.unchecked()


def _is_source_of(file: Output, stems: set[str]) -> bool:
    """Whether it is ann.cpp beside ann.txt, or the code of the one student who sent this ZIP."""
    stem = PurePosixPath(file.name).stem
    is_only_student = len(stems) == 1 and " - " not in stem
    return file.is_source and (
        is_only_student or (stem in stems and not _GENERIC_NAME.fullmatch(stem))
    )
