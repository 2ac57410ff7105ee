"""A roster's draft with its menus, and its verdicts."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import TypeVar

from bot.features.fleeting import MINUTES
from bot.features.roster.waiting import Waiting
from bot.ui import screen as ui
from bot.ui.markup import Line, bold, markup
from core.eligibility.roster import summary
from core.eligibility.roster.draft import Draft
from core.eligibility.roster.headings import Role
from core.eligibility.roster.tables import names
from core.eligibility.roster.verdicts import FILE_NAME, Verdicts
from core.eligibility.rules import Status
from core.messages import Message, say

T = TypeVar("T")

MOST_OPTIONS = 25
NONE, MORE = "none", "more"
# For each action: the column's role, the meaning of the chosen words, and the question.
WORD_MENUS = {
    "undergraduate": (Role.STATUS, False, say("Which of these mean undergraduate?")),
    "graduate": (Role.STATUS, True, say("Which of these mean graduate?")),
    "completed": (Role.COURSEWORK, True, say("Which of these mean completed?")),
    "not-completed": (Role.COURSEWORK, False, say("Which of these mean not completed?")),
}
EXPIRED = ui.Screen(
    ui.Text(
        say(
            "I no longer have that roster: I forget it after {minutes} minutes, or when I restart. "
            "Use /eligible to send it again.",
            minutes=MINUTES,
        )
    ),
    accent=ui.Accent.GREY,
)
_MARK = "❓"
_EVERYONE = {
    Status.UNDERGRADUATE: say("All are undergraduates"),
    Status.GRADUATE: say("All are graduates"),
}
# This leaves room for the chosen column and the four fixed options.
_COLUMNS_TO_A_PAGE = MOST_OPTIONS - 5


def of_verdicts(verdicts: Verdicts) -> ui.Screen:
    faults, warnings = summary.first_faults(verdicts), summary.warnings(verdicts)
    tallies = (
        line
        for project, cells in verdicts.tallies.items()
        for line in (bold(project.title), summary.tally(cells))
    )
    return ui.Screen(
        ui.Heading(summary.size(len(verdicts.students))),
        ui.Text(*tallies),
        ui.Download(FILE_NAME, lambda _: verdicts.file),
        ui.Text(bold(summary.fault_count(verdicts)), *faults, *warnings),
        ui.Divider(),
        ui.Small(*summary.how_read(verdicts.draft)),
        accent=ui.Accent.GOLD if faults or warnings else ui.Accent.FELT,
    )


def of_draft(kept: Waiting) -> ui.Screen:
    draft = kept.draft
    menus = (
        block
        for role in draft.roles()
        for block in (*_column_menu(kept, role), *_word_menus(kept, role))
    )
    return ui.Screen(
        ui.Heading(say("Which column is which?")),
        ui.Text(say("Check what is marked {mark}, then press Confirm.", mark=_MARK)),
        ui.Text(*(markup("{} {}", _MARK, line) for line in summary.oddities(draft))),
        ui.Divider(),
        *(_table_menu(draft) if draft.book.has_doubtful_tables else ()),
        *menus,
        ui.Buttons(ui.Button(say("Confirm"), "confirm", style="primary")),
        ui.Small(
            *summary.left_out(draft),
            *draft.book.remarks,
            say(
                "I forget this roster when you confirm, or after {minutes} minutes.",
                minutes=MINUTES,
            ),
        ),
        accent=ui.Accent.GOLD,
    )


def _title(text: Message, is_in_doubt: bool = True) -> Line:
    return markup("{} **{}**", _MARK, text) if is_in_doubt else bold(text)


def _table_menu(draft: Draft) -> Iterator[ui.Block]:
    options = [
        ui.Option(summary.place_of(one), str(at), names(one.headings), at in draft.chosen_tables)
        for at, one in enumerate(draft.book.tables[:MOST_OPTIONS])
    ]
    question = say("Which tables list the students?")
    yield ui.Text(_title(question))
    yield ui.Menu(question, "tables", options, takes=range(1, len(options) + 1))


def _column_menu(kept: Waiting, role: Role) -> Iterator[ui.Block]:
    draft, chosen = kept.draft, kept.draft.columns.get(role)
    candidates = draft.candidates(role)
    shown = _page(candidates, kept.column_pages[role], _COLUMNS_TO_A_PAGE)
    options = [
        ui.Option(summary.name_of(one), str(one.place), summary.samples(one), one is chosen)
        for one in (shown if not chosen or chosen in shown else [chosen, *shown])
    ]
    if len(candidates) > _COLUMNS_TO_A_PAGE:
        options.append(ui.Option(say("More columns…"), MORE))
    usual = draft.usual_status if role is Role.STATUS and not chosen else None
    if role is Role.STATUS:
        options += [
            ui.Option(text, one.name, None, one is usual) for one, text in _EVERYONE.items()
        ]
    options.insert(0, ui.Option(say("None of these"), NONE, None, not (chosen or usual)))
    is_in_doubt = role in kept.doubts
    yield ui.Text(_title(summary.TITLES[role], is_in_doubt))
    yield ui.Small(summary.HOURS_CAUTION if role is Role.HOURS and is_in_doubt else None)
    yield ui.Menu(summary.TITLES[role], role, options)


def words_shown(kept: Waiting, role: Role) -> dict[int, str]:
    """Return the current page of words, keyed by the numbers that the menu sends back."""
    numbered = list(enumerate(kept.draft.asked(role)))
    return dict(_page(numbered, kept.word_pages[role], MOST_OPTIONS))


def _word_menus(kept: Waiting, role: Role) -> Iterator[ui.Block]:
    if not (words := words_shown(kept, role)):
        return
    meanings, counts = kept.draft.words[role].meanings, kept.draft.columns[role].counts
    for action, (menu_role, meaning, question) in WORD_MENUS.items():
        if menu_role is role:
            options = [
                ui.Option(
                    summary.word(text),
                    str(at),
                    summary.size(counts[text]),
                    meanings.get(text) is meaning,
                )
                for at, text in words.items()
            ]
            yield ui.Text(_title(question))
            yield ui.Menu(say("None of these"), action, options, takes=range(len(options) + 1))
    yield ui.Small(summary.undecided(kept.draft, role))
    if len(words) < len(kept.draft.asked(role)):
        yield ui.Buttons(ui.Button(say("More words"), "more-words", role))


def _page(items: Sequence[T], turns: int, size: int) -> Sequence[T]:
    """Return a page, wrapping round to the first after the last."""
    start = turns % (ceil(len(items) / size) or 1) * size
    return items[start : start + size]
