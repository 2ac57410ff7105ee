"""`croupier missing`: the missing-cards report, without Discord."""

import getpass
import os
import re
import sys
from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import NamedTuple

import typer

from bot import photos
from bot.offline.files import printed, write
from bot.ui.markup import printable, tidy_name
from core.cards import classic
from core.cards.decks import Deck
from core.errors import RuleError
from core.messages import Message, listed
from core.missing import doubts, remarks
from core.missing.audit import Audit, name_for
from core.missing.report import Report
from core.reading.count import Count
from core.reading.reader import named_cards, read_file

STANDARD_INPUT = "-"


class Options(NamedTuple):
    deck: Deck
    packs: int
    name: str
    output: Path
    yes: bool
    held: str | None


class _Reading(NamedTuple):
    """What the files gave: a count for a list, or a sighting for each photo."""

    report: Report
    list_count: Count | None = None
    sightings: Sequence[photos.Sighting] = ()

    def reasons(self, report: Report) -> Iterable[Message]:
        """Say why the report needed confirming."""
        if self.list_count:
            return doubts.why_a_draft(self.list_count)
        return remarks.of_photos(report, self.sightings)


def report(sources: Sequence[str], options: Options) -> list[str]:
    """Write the report's file, and give the lines to print."""
    reading = _read(sources, options)
    final, plain = reading.report, reading.list_count
    if final.is_draft:
        final, plain = _confirmed(reading, options, may_ask=STANDARD_INPUT not in sources), None
    audit = final.audit
    return printed(
        *classic.report(audit.name, audit.missing),
        "",
        remarks.tally(audit),
        remarks.suggestion(audit, plain),
        *remarks.surplus(audit, plain),
        *reading.reasons(final),
        _write(audit, options.output),
    )


def _read(sources: Sequence[str], options: Options) -> _Reading:
    def blank(file_name: str) -> Audit:
        name = name_for(tidy_name(options.name), file_name, _user())
        return Audit.of((), name, options.deck, options.packs)

    draft, sightings = Report(blank("")), []
    for source in sources:
        data = _bytes_of(source, options.output)
        if photos.is_photo(data):
            sightings.append(_sighting(source, data))
            draft = draft.with_photo(sightings[-1].cards)
        elif sources[1:]:
            raise RuleError(f"{source} is not a photo. Name several photos, or one list.")
        else:
            name = "" if source == STANDARD_INPUT else tidy_name(Path(source).name)
            audit = blank(name)
            count = read_file(data, audit.expected, name)
            return _Reading(Report.of(count, audit), count)
    return _Reading(draft, sightings=sightings)


def _sighting(source: str, data: bytes) -> photos.Sighting:
    from bot.photos.counter import count  # slow to import

    try:
        if not (sighting := count(data)).cards:
            raise RuleError(remarks.NO_CARDS_SEEN)
    except RuleError as error:
        raise RuleError(f"{printable(source)}: {error}") from None
    return sighting


def _confirmed(reading: _Reading, options: Options, *, may_ask: bool) -> Report:
    draft = reading.report
    if options.held is not None:
        if (chosen := _groups_in(options.held, draft)) is None:
            fault = f"--held takes numbers from 1 to {len(draft.groups)}, or none."
            raise RuleError(fault, *_draft_lines(draft, reading))
        return draft.choose(chosen)
    if options.yes:
        return draft
    if not (may_ask and sys.stdin and sys.stdin.isatty()):
        other_way = (
            ", or name the groups in the deck, as in --held 1,3" if draft.has_a_choice else ""
        )
        advice = f"This is a draft, and nothing was written. Confirm it with --yes{other_way}."
        raise RuleError(*_draft_lines(draft, reading), advice)
    return _asked(draft, reading)


def _asked(draft: Report, reading: _Reading) -> Report:
    groups = ", the groups in the deck as 1,3" if draft.has_a_choice else ""
    while True:
        typer.echo("\n".join(_draft_lines(draft, reading)), err=True)
        answer = typer.prompt(f"Confirm? Type y, n{groups}, or a card that you found", err=True)
        if answer.strip().lower() in ("y", "yes"):
            return draft
        if answer.strip().lower() in ("n", "no"):
            raise RuleError("The draft was not confirmed, and nothing was written.")
        if draft.has_a_choice and (chosen := _groups_in(answer, draft)) is not None:
            return draft.choose(chosen)
        try:
            draft = draft.add(named_cards(answer))
        except RuleError:
            typer.echo("That is none of those answers, so nothing has changed.\n", err=True)


def _draft_lines(draft: Report, reading: _Reading) -> list[str]:
    audit, groups = draft.audit, reading.list_count.groups if reading.list_count else []
    gone = remarks.ARE_THEY_GONE if draft.photos else "These would be missing:"
    menu = [
        f"{number}. [{'x' if number in draft.proposed else ' '}] "
        + " · ".join(printed(doubts.group_name(group), doubts.group_cards(group.cards)))
        for number, group in enumerate(groups, 1)
    ]
    return printed(
        *reading.reasons(draft),
        remarks.tally(audit),
        remarks.suggestion(audit),
        *remarks.surplus(audit),
        remarks.additions(draft),
        gone if audit.missing else "No cards would be missing.",
        listed((card.short for card in audit.missing), "spaces") if audit.missing else None,
        *([doubts.QUESTION, *menu] if draft.has_a_choice else []),
    )


def _groups_in(answer: str, draft: Report) -> Iterable[int] | None:
    words = set(re.split(r"[\s,]+", answer.strip(" ,").lower()))
    if words == {"none"}:
        return set()
    return set(map(int, words)) if words <= set(map(str, draft.numbers)) else None


def _bytes_of(source: str, output: Path) -> bytes:
    if source == STANDARD_INPUT and sys.stdin is None:
        raise RuleError("Standard input is closed. Name a file with the list instead.")
    try:
        with (
            nullcontext(sys.stdin.buffer)
            if source == STANDARD_INPUT
            else Path(source).open("rb") as file
        ):
            # Comparing the open file also catches a link, and `< missingCards.txt`.
            if output.is_file() and os.path.samestat(os.fstat(file.fileno()), output.stat()):
                raise RuleError(f"{output} is the list itself. Name another file with --output.")
            return file.read((photos.MAX_MIB << 20) + 1)
    except OSError as error:
        raise RuleError(f"{source} cannot be read: {error.strerror}.") from None


def _write(audit: Audit, output: Path) -> str | None:
    if not audit.missing:
        return (
            f"{output} is from an earlier run, and was left as it is." if output.is_file() else None
        )
    write(output, classic.report_file(audit.missing))
    return f"Wrote {output}."


def _user() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        return "this list"
