"""/missing: the cards that an upload, typed text or the latest deal lacks."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial

import discord
from discord import app_commands

from bot.features import shared, uploads
from bot.features.deal import deals
from bot.runtime.game import Game
from bot.runtime.replies import Reply, Where, private, public, refusal
from bot.runtime.turn import Call, Turn
from bot.ui.markup import tidy_name
from bot.ui.screen import Block, Button, Buttons, Heading, Screen, Small, Text
from core import remarks
from core.cards import AnyCard
from core.decks import MAX_PACKS, Deck
from core.errors import RuleError
from core.missing import LONGEST_NAME, Audit, name_for
from core.reading import Reading, read_text
from core.wording import counted


@dataclass(frozen=True)
class Report:
    """All that Share and Sort need. The list's own text is never stored."""

    audit: Audit
    deal_id: int | None = None
    shared_at: datetime | None = None


def screen(report: Report, notes: list[Block] | None = None) -> Screen:
    return Screen(
        *shared.report(report.audit),
        *(notes or _notes(report.audit)),
        Small("Share ends your deal's race, if it is still on.") if report.deal_id else None,
        Buttons(Button("Share", "share", style="primary"), Button("Sort", "sort")),
    )


def _notes(audit: Audit, reading: Reading | None = None) -> list[Block]:
    return [
        Text(remarks.tally(audit), remarks.suggestion(audit)),
        Text(*remarks.surplus(audit, reading)),
        Small(*(remarks.how_read(reading) if reading else ())),
    ]


reports = Game(
    "missing",
    Report,
    screen,
    phase=lambda _: None,
    to_stranger=lambda _: refusal("This report is someone else's. Use /missing for your own."),
    export=lambda report, _: {"name": report.audit.name, "cards": _held(report.audit)},
)


def _held(audit: Audit) -> dict[str, int]:
    return {card.classic: copies for card, copies in audit.held.items()}


@reports.command("Find the cards that a file, a typed list or your latest deal lacks")
@app_commands.describe(
    file="A list of cards as text, CSV or JSON, up to 1 MiB",
    cards="The cards that you have, such as AS KH 10D or Queen of Clubs",
    deck="The deck to check against (default: Standard)",
    packs="How many of that deck are mixed together (default: 1)",
    name="The name to put on the report",
)
@app_commands.choices(
    deck=[app_commands.Choice(name=deck.label, value=deck.value) for deck in Deck]
)
async def missing(
    call: Call,
    file: discord.Attachment | None = None,
    cards: str | None = None,
    deck: str = Deck.STANDARD.value,
    packs: app_commands.Range[int, 1, MAX_PACKS] = 1,
    name: app_commands.Range[str, 1, LONGEST_NAME] = "",
) -> Reply:
    name = name_for(
        tidy_name(name), uploads.name_of(file) if file else "", call.request.member.name
    )
    check = partial(Audit.of, name=name, deck=Deck(deck), packs=packs)

    def examine(reading: Reading) -> tuple[Report, Screen]:
        report = Report(check(reading.cards))
        return report, screen(report, _notes(report.audit, reading))

    if file and cards is not None:
        raise RuleError("You gave both a file and cards. Give only one of them.")
    if file:
        report, shown = await call.patiently(uploads.read(file, call.request.member, examine))
    elif cards is not None:
        report, shown = examine(read_text(cards))
    else:
        return await call.transact(lambda turn: _report_on_deal(turn, check))
    return await call.transact(lambda turn: reports.open(turn, report).bind(private(shown)))


def _report_on_deal(turn: Turn, check: Callable[[Iterable[AnyCard]], Audit]) -> Reply:
    held = deals.latest(turn, here=True)
    if not held:
        raise RuleError(
            "You have no deal in this channel. Use /deal first, or give a file or cards."
        )
    held.save(held.state.let_dealer_look())
    report = Report(check(held.state.cut.dealt), None if held.state.is_over else held.row.id)
    return reports.open(turn, report).show(Where.PRIVATE)


@reports.move("share")
def share(report: Report, turn: Turn) -> tuple[Report, Reply]:
    report = replace(report, shared_at=shared.share_time(report.shared_at, turn))
    # No race can go on once its answer is public.
    if report.deal_id and (held := deals.load(turn, report.deal_id)):
        held.save(held.state.show_missing(turn.member))
    heading = Heading(f"{turn.member.name} shares a report")
    return report, public(Screen(heading, *shared.report(report.audit), *_notes(report.audit)))


@reports.view("sort")
def sort(report: Report, turn: Turn) -> Screen:
    heading = Heading(f"{counted(report.audit.held.total(), 'card')}, sorted")
    return Screen(heading, *shared.sorted_pack(report.audit))
