"""/missing: the cards that a photo, a file, typed text or the latest deal lacks."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import discord
from discord import app_commands

from bot.features import shared, uploads
from bot.features.deal import deals
from bot.features.missing import counting, screens
from bot.features.missing.notes import Notes, kept
from bot.photos import Sighting
from bot.photos.sample import sample_photo
from bot.runtime.address import UnknownButtonError
from bot.runtime.feature import choices, describe
from bot.runtime.game import Game
from bot.runtime.incoming import Incoming
from bot.runtime.replies import Outcome, Reply, Where, private, public, refused
from bot.runtime.request import Request, Transaction
from bot.ui.markup import tidy_name
from bot.ui.screen import Accent, Buttons, Code, Form, Heading, Screen, Small, Text
from core.cards import EVERY_CARD
from core.cards.decks import MAX_PACKS, Deck
from core.errors import RuleError, refusal
from core.language import language_for
from core.messages import say, say_counted
from core.missing.audit import LONGEST_NAME, Audit, copies_of, name_for
from core.missing.report import Report

reports = Game(
    "missing",
    Report,
    screens.screen,
    # Any change to the count outdates the old Confirm button.
    phase=lambda report: (report.chosen, report.proposed, report.added, report.photos),
    to_stranger=lambda _: refused(say("This report is someone else's. Use /missing for your own.")),
    export=lambda report, _: {
        "name": report.audit.name,
        "cards": {card.classic: copies for card, copies in report.audit.held.items()},
    },
)


@reports.command(say("Find the cards that a deck lacks, from a photo or a list"))
@describe(
    file=say("A photo of the cards, or a list as text, a table, a workbook or JSON"),
    cards=say("The cards that you have, such as AS KH 10D or Queen of Clubs"),
    deck=say("The deck to check against (default: Standard)"),
    packs=say("How many of that deck are mixed together (default: 1)"),
    name=say("The name to put on the report"),
)
@choices(deck={deck: deck.label for deck in Deck})
async def missing(
    incoming: Incoming,
    file: discord.Attachment | None = None,
    cards: str | None = None,
    deck: str | None = None,
    packs: app_commands.Range[int, 1, MAX_PACKS] | None = None,
    name: app_commands.Range[str, 1, LONGEST_NAME] = "",
) -> Reply | Form:
    blank = Audit.of((), tidy_name(name), Deck(deck or Deck.STANDARD), packs or 1)
    if file and cards is not None:
        raise refusal("You gave both a file and cards. Give only one of them.")
    if (source := file or cards) is not None:
        return await _read(incoming, source, blank, Where.PRIVATE)
    if deck or packs:
        return screens.form(blank)
    return await incoming.transact(partial(_report_on_deal, blank))


async def _read(
    incoming: Incoming, source: discord.Attachment | str, blank: Audit, where: Where
) -> Reply:
    member = incoming.request.member
    async with incoming.deferred_if_slow() as patient:
        found = await counting.counted(source, member, blank.expected)
        # A photo's file name, such as IMG_0412, is no use as a title.
        if isinstance(found, Sighting):
            draft = Report(replace(blank, name=name_for(blank.name, "", member.name)))
            return await _open_draft(
                patient, draft.with_photo(found.cards), Notes(sightings=[found]), where
            )
        file_name = "" if isinstance(source, str) else uploads.name_of(source)
        report = Report.of(found, replace(blank, name=name_for(blank.name, file_name, member.name)))
        if report.is_draft:
            return await _open_draft(patient, report, Notes.of(found), where)
        shown = Reply(screens.screen(report, found), where)
        return await patient.transact(lambda tx: reports.open(tx, report).bind(shown))


async def count_the_sample(incoming: Incoming) -> Reply:
    """Count a drawn sample photo, for the demo's visitors, who have no deck at hand."""
    async with incoming.deferred_if_slow() as patient:
        sighting = await counting.sighted(sample_photo())
        draft = Report(Audit.of((), incoming.request.member.name)).with_photo(sighting.cards)
        notes = Notes([say("This sample is drawn, not photographed.")], sightings=[sighting])
        return await _open_draft(patient, draft, notes, Where.PRIVATE)


async def _open_draft(incoming: Incoming, report: Report, notes: Notes, where: Where) -> Reply:
    report = replace(report, notes_id=incoming.request.id)
    kept.keep(report.notes_id, notes)
    return await incoming.transact(lambda tx: reports.open(tx, report).show(where))


def _report_on_deal(blank: Audit, tx: Transaction) -> Reply | Form:
    locked = deals.latest(tx, here=True)
    if not locked:
        return screens.form(blank)
    locked.save(locked.state.let_dealer_look())
    name = name_for(blank.name, "", tx.member.name)
    audit = replace(blank, name=name, copies=copies_of(locked.state.cut.dealt))
    report = Report(audit, None if locked.state.is_over else locked.row.id, is_deal=True)
    return reports.open(tx, report).show(Where.PRIVATE)


def _blank_audit(request: Request) -> Audit:
    """Return an audit with no cards, for the deck chosen in the form or named by the button."""

    def parse(deck_and_packs: str) -> Audit:
        deck, packs = deck_and_packs.split("/")
        number = range(1, MAX_PACKS + 1).index(int(request.typed("packs") or packs)) + 1
        return Audit.of(
            (), tidy_name(request.typed("name")), Deck(request.typed("deck") or deck), number
        )

    return request.read_arg(parse)


@reports.action("paste")
async def paste_again(incoming: Incoming) -> Form:
    return screens.form(_blank_audit(incoming.request))


async def _submitted(where: Where, incoming: Incoming) -> Reply:
    request, text = incoming.request, incoming.request.typed("cards")
    blank, has_text = _blank_audit(request), bool(text.strip())
    try:
        if bool(request.upload) == has_text:
            raise refusal("Paste the cards or upload a file: one of the two.")
        return await _read(incoming, request.upload or text, blank, where)
    except RuleError as error:
        # Refilling the form would mean storing its text, so show the text for copying.
        return private(
            Screen(
                Text(*error.lines),
                Small(say("Your list, to copy:")) if has_text else None,
                Code(text.splitlines()) if has_text else None,
                Buttons(screens.form_button(say("Try again"), blank)),
                accent=Accent.RED,
            )
        )


reports.action("pasted")(partial(_submitted, Where.PRIVATE))
# An edit replaces the old message, so that its Confirm button goes.
reports.action("edited")(partial(_submitted, Where.IN_PLACE))


@reports.move("edit", late=None)
def edit(report: Report, tx: Transaction) -> Outcome[Report]:
    return Outcome(report, screens.edit_form(report.audit, language_for(tx.locale)))


_CHANGED = say("The count had changed, so that did not count. Check it again.")


def _draft_move(name: str, change: Callable[[Report, Transaction], Report]) -> None:
    def move(report: Report, tx: Transaction) -> Outcome[Report]:
        if not report.is_draft:
            raise UnknownButtonError
        return Outcome(change(report, tx))

    reports.move(name, late=_CHANGED)(move)


def _chosen_numbers(tx: Transaction, offered: Sequence[int]) -> list[int]:
    chosen = tx.chosen or tx.arg.split()  # Older drafts had a button as well as the menu.
    if not set(chosen) <= set(map(str, offered)):
        raise UnknownButtonError
    return list(map(int, chosen))


def _confirm(report: Report, _: Transaction) -> Report:
    if report.photos:
        kept.forget(report.notes_id)
    return report.confirm()


_draft_move("held", lambda draft, tx: draft.choose(_chosen_numbers(tx, draft.numbers)))
_draft_move(
    "add",
    lambda draft, tx: draft.add(
        EVERY_CARD[at] for at in _chosen_numbers(tx, range(len(EVERY_CARD)))
    ),
)
_draft_move("undo", lambda draft, _: draft.undo_additions())
_draft_move("confirm", _confirm)


@reports.move("again", late=_CHANGED)
def change_answer(report: Report, tx: Transaction) -> Outcome[Report]:
    return Outcome(report.reopen() if report.groups else report)


@reports.move("photo", late=None)
def ask_for_a_photo(report: Report, tx: Transaction) -> Outcome[Report]:
    return Outcome(report, screens.PHOTO_FORM)


@reports.action("photographed")
async def add_a_photo(incoming: Incoming) -> Reply:
    request = incoming.request

    def add(sighting: Sighting, tx: Transaction) -> Reply:
        locked = reports.pressed(tx)
        if tx.member.id != locked.row.owner_id or not locked.state.photos:
            raise UnknownButtonError
        earlier = kept.get(locked.state.notes_id) or Notes()
        kept.change(tx.id, earlier.with_photo(sighting))
        kept.forget(locked.state.notes_id)
        draft = replace(locked.state.with_photo(sighting.cards), notes_id=tx.id)
        return locked.save(draft).show(Where.IN_PLACE)

    async with incoming.deferred_if_slow() as patient:
        sighting = await counting.photographed(request.upload, request.member)
        kept.keep(request.id, Notes())
        return await patient.transact(partial(add, sighting))


@reports.move("share")
def share(report: Report, tx: Transaction) -> Outcome[Report]:
    if report.is_draft:
        raise UnknownButtonError
    report = replace(report, shared_at=shared.share_time(report.shared_at, tx))
    # Sharing the answer ends the deal's race.
    if report.deal_id and (locked := deals.load(tx, report.deal_id)):
        locked.save(locked.state.show_missing(tx.member))
    heading = Heading(say("{member} shares a report", member=tx.member))
    return Outcome(
        report,
        public(Screen(heading, *shared.report(report.audit), *screens.summary(report.audit))),
    )


@reports.view("sort")
def sort(report: Report, tx: Transaction) -> Screen:
    heading = say_counted(
        "{count} card, sorted", "{count} cards, sorted", report.audit.held.total()
    )
    return Screen(Heading(heading), *shared.sorted_pack(report.audit))
