"""The report, the draft that comes before it, and the forms that lead to both."""

from collections.abc import Iterator, Sequence
from functools import partial

from bot.art import pictures
from bot.features import shared
from bot.features.missing.notes import Notes, kept
from bot.photos import Sighting
from bot.ui import screen as ui
from bot.ui.markup import Plain, bold, markup
from core.cards import EVERY_CARD, Suit
from core.cards.decks import MAX_PACKS, Deck
from core.language import Language
from core.messages import Message, listed, say, say_as, say_counted
from core.missing import doubts, remarks
from core.missing.audit import LONGEST_NAME, Audit
from core.missing.plain_list import LONGEST_LIST, plain_list
from core.missing.report import Report
from core.reading.count import Count

_MOST_OPTIONS = 25
_NAMED_IN_FULL = 8
_GROUPS_SPELLED_OUT = 6
_EDIT = ui.Button(say_as("button", "Edit"), "edit")

_PHOTO = ui.Upload(
    say("More cards of the same deck"),
    say("Face up, each with a corner showing."),
    is_optional=False,
)
PHOTO_FORM = ui.Form(say("Add a photo"), "photographed", [_PHOTO])


def screen(report: Report, count: Count | None = None) -> ui.Screen:
    """`count` is given only for a plain list's first reply, since it is not stored."""
    if report.is_draft:
        return _draft(report, kept.get(report.notes_id) or Notes())
    return ui.Screen(
        *(_about_the_deal(report) if report.is_deal else ()),
        *shared.report(report.audit),
        *summary(report.audit, count),
        ui.Text(remarks.additions(report)),
        ui.Small(*(doubts.quoted(count.passed_over) if count else ())),
        ui.Small(say("Share ends your deal's race, if it is still on."))
        if report.deal_id
        else None,
        ui.Buttons(
            ui.Button(say("Share"), "share", style="primary"),
            ui.Button(say("Sort"), "sort"),
            None if report.is_deal else _EDIT,
            ui.Button(say("Change answer"), "again") if report.groups[1:] else None,
        ),
    )


def summary(audit: Audit, count: Count | None = None) -> list[ui.Block]:
    suggestion = remarks.suggestion(audit, count)
    return [ui.Text(remarks.tally(audit), suggestion, *remarks.surplus(audit, count))]


def _about_the_deal(report: Report) -> Iterator[ui.Block]:
    yield ui.Text(
        bold(say("This is your latest /deal in this channel.")),
        say("You have now seen its answer, so the race goes on without you.")
        if report.deal_id
        else say("Its race is already over."),
    )
    yield ui.Buttons(form_button(say("Count a real deck"), report.audit))


def _draft(report: Report, notes: Notes) -> ui.Screen:
    audit = report.audit
    # "Hearts: 10" could pass for a count, so a few cards are named in full.
    is_few = audit.gaps.total() <= _NAMED_IN_FULL
    gaps: list[Plain] = [listed(audit.missing)] if is_few else [*shared.by_suit(audit.gaps, Suit)]
    if not audit.gaps:
        outcome = ui.Text(bold(say("No cards would be missing.")))
    elif report.photos:
        outcome = ui.Text(bold(remarks.ARE_THEY_GONE), *gaps)
    else:
        would = say_counted(
            "{count} card would be missing:", "{count} cards would be missing:", audit.gaps.total()
        )
        outcome = ui.Text(bold(would), *gaps)
    return ui.Screen(
        ui.Heading(say("Please check my count")),
        ui.Text(*notes.reasons),
        *(_photos(report, notes.sightings) if report.photos else ()),
        *summary(audit),
        ui.Cards(
            partial(pictures.gaps, audit.expected, audit.gaps),
            shared.gaps_in_words(audit),
            lambda: [ui.Text(remarks.tally(audit)), outcome],
            is_spelled_out=True,
        ),
        outcome,
        ui.Text(remarks.additions(report)),
        *(_groups(report, notes) if report.has_a_choice else ()),
        _add_card_menu(audit) if 0 < len(audit.gaps) <= _MOST_OPTIONS else None,
        ui.Buttons(
            ui.Button(say("Confirm"), "confirm", style="success"),
            _EDIT,
            ui.Button(say("Undo"), "undo") if report.added else None,
            ui.Button(say("Add a photo"), "photo") if report.photos else None,
        ),
        accent=ui.Accent.GOLD,
    )


def _photos(report: Report, sightings: Sequence[Sighting]) -> Iterator[ui.Block]:
    legend = ui.Small(say("Green rings mark the corners that I counted."))
    if any(sighting.unsure_spots for sighting in sightings):
        legend.lines.append(say("Orange diamonds mark those that I am not sure of."))
    for sighting in sightings:
        alt = say_counted(
            "Your photo, with {count} counted card marked.",
            "Your photo, with {count} counted cards marked.",
            len(sighting.cards),
        )
        yield ui.Photo(sighting.marked, alt, legend if sighting is sightings[-1] else None)
    yield ui.Text(*remarks.of_photos(report, sightings))


def _groups(report: Report, notes: Notes) -> Iterator[ui.Block]:
    names = notes.group_names or [say("Group {number}", number=n) for n in report.numbers]
    options = [
        ui.Option(name, str(n), doubts.group_cards(report.cards_in([n])), n in report.proposed)
        for n, name in enumerate(names, 1)
    ]
    yield ui.Text(bold(doubts.QUESTION))
    # A closed menu shows only the chosen options, so list them all above it.
    yield ui.Small(
        *(
            markup("{} {} · {}", "☑" if one.is_chosen else "☐", one.label, one.detail)
            for one in options[:_GROUPS_SPELLED_OUT]
        )
    )
    yield ui.Menu(doubts.QUESTION, "held", options, takes=range(len(options) + 1))


def _add_card_menu(audit: Audit) -> ui.Menu:
    options = [ui.Option(card, str(EVERY_CARD.index(card))) for card in audit.gaps]
    return ui.Menu(say("Found one? Add it"), "add", options, takes=range(1, len(options) + 1))


def form_button(label: Message, audit: Audit) -> ui.Button:
    return ui.Button(label, "paste", f"{audit.deck}/{audit.packs}")


def form(blank: Audit) -> ui.Form:
    example = say("Spades: all\nHearts: A to 9, J, K\nClubs: all except 4\nDiamonds: all")
    upload = ui.Upload(
        say("A photo of the cards, or a file"),
        say("Cards face up, each with a corner showing. Or a list, a table or a workbook."),
    )
    cards = ui.Field(
        "cards",
        say("Or type the cards that you have"),
        LONGEST_LIST,
        example=example,
        is_optional=True,
        has_lines=True,
    )
    return _form(say("Find the missing cards"), "pasted", [upload, cards], blank)


def edit_form(audit: Audit, language: Language) -> ui.Form:
    written = plain_list(audit, language)
    cards = ui.Field(
        "cards", say("The cards that you have"), LONGEST_LIST, value=written, has_lines=True
    )
    return _form(say("Edit the list"), "edited", [cards], audit)


def _form(title: Message, action: str, fields: list[ui.Field | ui.Upload], audit: Audit) -> ui.Form:
    decks = [ui.Option(deck.label, deck.value, is_chosen=deck is audit.deck) for deck in Deck]
    packs = [ui.Option(str(n), str(n), is_chosen=n == audit.packs) for n in range(1, MAX_PACKS + 1)]
    name = ui.Field(
        "name",
        say("The name on the report"),
        LONGEST_NAME,
        value=audit.name or None,
        is_optional=True,
    )
    menus = [ui.Choice("deck", say("Deck"), decks), ui.Choice("packs", say("Packs"), packs)]
    return ui.Form(title, action, [*fields, *menus, name], f"{audit.deck}/{audit.packs}")
