"""/eligible: who qualifies for which project.

Nothing is stored. The answers so far travel in the buttons of the member's own private message.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import partial

import discord

from bot.runtime import taps
from bot.runtime.address import Address, UnknownButtonError
from bot.runtime.feature import Feature, choices, describe
from bot.runtime.incoming import Incoming
from bot.runtime.replies import Answer, Suggestions, in_place, refused
from bot.runtime.request import Transaction
from bot.store import projects as stored_projects
from bot.ui import screen as ui
from bot.ui.markup import bold
from core.eligibility import projects
from core.eligibility.rules import Answers, Fact, Project, Status, read_number, written
from core.errors import RuleError, refusal
from core.language import Language, language_for
from core.messages import listed, say

eligibility = Feature("eligible")

_FIELDS = {
    Fact.HOURS: ui.Field(
        "number", say("Hours of programming courses"), 24, say("From 0 to 999."), "12"
    ),
    Fact.GPA: ui.Field(
        "number", say("Your GPA"), 24, say("From 0 to 5."), listed([Decimal("3.6")])
    ),
}
_STATUS_CODES = {None: "", Status.UNDERGRADUATE: "u", Status.GRADUATE: "g"}
_MOST_BUTTONS = 4
# Listed here so that the roster's code, which is slow to import, loads only on first use.
_ROSTER_ACTIONS = (
    *("tables", "status", *Fact),
    *("undergraduate", "graduate", "completed", "not-completed", "more-words", "confirm"),
)


@dataclass(frozen=True)
class Enquiry:
    """The answers so far, which a button carries as its argument."""

    status: Status | None = None
    project_key: str = ""
    answers: Answers = field(default_factory=dict)

    @classmethod
    def from_arg(cls, arg: str) -> "Enquiry":
        code, key, *numbers = arg.split(",")
        status = next((status for status in Status if _STATUS_CODES[status] == code), None)
        given = zip(Fact, numbers, strict=True)
        return cls(status, key, {fact: read_number(fact, text) for fact, text in given if text})

    @property
    def arg(self) -> str:
        numbers = (written(self.answers[fact]) if fact in self.answers else "" for fact in Fact)
        return ",".join((_STATUS_CODES[self.status], self.project_key, *numbers))

    def with_answer(self, fact: Fact, answer: Decimal) -> "Enquiry":
        return replace(self, answers={**self.answers, fact: answer})


@eligibility.command(say("Check, privately, whether you qualify for a project"))
@describe(
    status=say("Whether you are an undergraduate or a graduate student"),
    project=say("The project to check"),
    hours=say("Your hours of programming courses, from 0 to 999"),
    gpa=say("Your grade point average, from 0 to 5"),
    coursework=say("Whether you have completed your course work"),
    roster=say("For teachers: a CSV or workbook with a row for each student"),
)
@choices(status={one: one.label for one in Status})
async def eligible(
    incoming: Incoming,
    status: str | None = None,
    project: str | None = None,
    hours: float | None = None,
    gpa: float | None = None,
    coursework: bool | None = None,
    roster: discord.Attachment | None = None,
) -> Answer:
    given = zip(Fact, (hours, gpa, coursework), strict=True)
    answers = {
        fact: read_number(fact, written(Decimal(repr(number + 0.0))))
        for fact, number in given
        if number is not None
    }
    if roster and answers:
        raise refusal(
            "A roster gives each student's hours, GPA and course work. Leave those options out."
        )
    known_status = Status(status) if status else None
    offered, named = await incoming.transact(partial(_load_projects, project))
    if roster:
        from bot.features.roster import read  # slow to import

        return await read(incoming, roster, offered, named, known_status)
    return _next_step(
        Enquiry(known_status, projects.key_of(named) if named else "", answers), offered
    )


async def _press_on_roster(action: str, incoming: Incoming) -> Answer:
    from bot.features.roster import press

    return await press(incoming, action)


for _action in _ROSTER_ACTIONS:
    eligibility.add_action(_action, partial(_press_on_roster, _action))


def _load_projects(typed: str | None, tx: Transaction) -> tuple[Sequence[Project], Project | None]:
    offered = stored_projects.load(tx.db, tx.guild_id)
    return offered, _named(offered, typed, language_for(tx.locale)) if typed else None


@eligibility.autocomplete("project")
def suggest(tx: Transaction, typed: str) -> Suggestions:
    offered = stored_projects.load(tx.db, tx.guild_id)
    names = (language_for(tx.locale).text(one.title) for one in offered)
    return [name for name in names if typed.strip().casefold() in name.casefold()]


@eligibility.action("ask")
def ask(tx: Transaction) -> Answer:
    taps.require_pause(tx)  # A second tap would answer the next question unseen.
    step = _next_step(tx.read_arg(Enquiry.from_arg), stored_projects.load(tx.db, tx.guild_id))
    if isinstance(step, ui.Screen):
        return replace(in_place(step), address=Address(eligibility.name, step=taps.step_of(tx)))
    return step


@eligibility.action("number")
def take_number(tx: Transaction) -> Answer:
    name, _, arg = tx.arg.partition("/")
    if name not in _FIELDS:
        raise UnknownButtonError
    fact, enquiry = Fact(name), replace(tx, arg=arg).read_arg(Enquiry.from_arg)
    offered = stored_projects.load(tx.db, tx.guild_id)
    try:
        enquiry = enquiry.with_answer(fact, read_number(fact, tx.typed("number")))
    except RuleError as error:
        return refused(
            *error.lines, way_on=ui.Buttons(ui.Button(say("Try again"), "ask", arg, "primary"))
        )
    step = _next_step(enquiry, offered)
    if not isinstance(step, ui.Form):
        return step
    # Discord cannot open a form in reply to a form, so a button goes between them.
    return ui.Screen(
        ui.Text(say("One more question: {question}", question=step.fields[0].label)),
        ui.Buttons(ui.Button(say("Continue"), "ask", enquiry.arg, "primary")),
    )


def _named(offered: Sequence[Project], typed: str, language: Language) -> Project:
    matches, typed = projects.matching(offered, typed, language), typed[:60]
    if len(matches) == 1:
        return matches[0]
    several = say(
        'Several projects match "{typed}". Pick one from the list, or leave it out.', typed=typed
    )
    none = say(
        'No project here is called "{typed}". Pick one from the list, or leave it out.', typed=typed
    )
    raise RuleError(several if matches else none)


def _next_step(enquiry: Enquiry, offered: Sequence[Project]) -> Answer:
    """Ask the next question that matters, or give the verdict."""
    if not enquiry.status:
        buttons = (
            ui.Button(one.label, "ask", replace(enquiry, status=one).arg, "primary")
            for one in Status
        )
        return ui.Screen(ui.Heading(say("Please enter your status:")), ui.Buttons(*buttons))
    project = projects.with_key(offered, enquiry.project_key)
    if not project:
        gone = ui.Small(say("That project is no longer offered.") if enquiry.project_key else None)
        return ui.Screen(
            gone, ui.Heading(say("Please enter your choice:")), _choice(enquiry, offered)
        )
    rule = project.rule_for(enquiry.status)
    verdict = rule.judge(enquiry.answers)
    if verdict is Fact.COURSEWORK:
        yes, no = (enquiry.with_answer(verdict, Decimal(done)).arg for done in (1, 0))
        choice = ui.Buttons(
            ui.Button(say("Yes"), "ask", yes, "primary"), ui.Button(say("No"), "ask", no, "primary")
        )
        return ui.Screen(ui.Heading(say("Have you completed your course work?")), choice)
    if isinstance(verdict, Fact):
        return ui.Form(project.title, "number", [_FIELDS[verdict]], f"{verdict}/{enquiry.arg}")
    others = [other for other in offered if other != project]
    return ui.Screen(
        ui.Heading(project.verdict(verdict)),
        ui.Text(rule.applied_to(enquiry.status)),
        None if verdict else ui.Text(*map(bold, rule.shortfalls(enquiry.answers))),
        ui.Divider(),
        ui.Small(say("Check another project:") if others else None),
        _choice(enquiry, others),
        ui.Buttons(ui.Button(say("Start again"), "ask", Enquiry().arg)),
        accent=ui.Accent.GOLD if verdict else ui.Accent.GREY,
    )


def _choice(enquiry: Enquiry, offered: Sequence[Project]) -> ui.Buttons | ui.Menu:
    args = {one: replace(enquiry, project_key=projects.key_of(one)).arg for one in offered}
    if len(args) > _MOST_BUTTONS:
        return ui.Menu(
            say("Choose a project"), "ask", [ui.Option(one.title, arg) for one, arg in args.items()]
        )
    return ui.Buttons(*(ui.Button(one.title, "ask", arg, "primary") for one, arg in args.items()))
