"""/eligible: who qualifies for which project.

Nothing is stored. The answers so far travel in the buttons of the member's own private message.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal

from discord import app_commands

from bot.runtime import taps
from bot.runtime.address import Address, UnknownButtonError
from bot.runtime.feature import Feature
from bot.runtime.incoming import transactional
from bot.runtime.replies import Answer, Reply, Suggestions, in_place, refusal
from bot.runtime.request import Transaction
from bot.store import projects as stored_projects
from bot.ui.markup import bold
from bot.ui.screen import (
    Accent,
    Button,
    Buttons,
    Divider,
    Field,
    Form,
    Heading,
    Menu,
    Option,
    Screen,
    Small,
    Text,
)
from core.eligibility import projects
from core.eligibility.rules import Answers, Fact, Project, Status, read_number, written
from core.errors import RuleError

eligibility = Feature("eligible")

_BOXES = {
    Fact.HOURS: Field("number", "Hours of programming courses", 24, "From 0 to 999.", "12"),
    Fact.GPA: Field("number", "Your GPA", 24, "From 0 to 5.", "3.6"),
}
_STATUS_CODES = {None: "", Status.UNDERGRADUATE: "u", Status.GRADUATE: "g"}
_MOST_BUTTONS = 4


@dataclass(frozen=True)
class Enquiry:
    status: Status | None = None
    project_key: str = ""
    answers: Answers = field(default_factory=dict)

    @classmethod
    def from_arg(cls, arg: str) -> "Enquiry":
        code, key, *numbers = arg.split(",")
        status = next((status for status, its in _STATUS_CODES.items() if its == code), None)
        given = zip(Fact, numbers, strict=True)
        return cls(status, key, {fact: read_number(fact, text) for fact, text in given if text})

    @property
    def arg(self) -> str:
        numbers = (written(self.answers[fact]) if fact in self.answers else "" for fact in Fact)
        return ",".join((_STATUS_CODES[self.status], self.project_key, *numbers))

    def knowing(self, fact: Fact, answer: Decimal) -> "Enquiry":
        return replace(self, answers={**self.answers, fact: answer})


@eligibility.command("Check, privately, whether you qualify for a project")
@app_commands.describe(
    status="Whether you are an undergraduate or a graduate student",
    project="The project to check",
    hours="Your hours of programming courses, from 0 to 999",
    gpa="Your grade point average, from 0 to 5",
    coursework="Whether you have completed your course work",
)
@app_commands.choices(
    status=[app_commands.Choice(name=one.value, value=one.value) for one in Status]
)
@transactional
def eligible(
    tx: Transaction,
    status: str | None = None,
    project: str | None = None,
    hours: float | None = None,
    gpa: float | None = None,
    coursework: bool | None = None,
) -> Answer:
    offered = stored_projects.load(tx.db, tx.guild_id)
    given = zip(Fact, (hours, gpa, coursework), strict=True)
    answers = {
        fact: read_number(fact, written(Decimal(repr(number + 0.0))))
        for fact, number in given
        if number is not None
    }
    key = projects.key_of(_named(offered, project)) if project else ""
    return _go_on(Enquiry(Status(status) if status else None, key, answers), offered)


@eligibility.autocomplete("project")
@transactional
def suggest(tx: Transaction, typed: str) -> Answer:
    offered = stored_projects.load(tx.db, tx.guild_id)
    return Suggestions(
        [one.name for one in offered if typed.strip().casefold() in one.name.casefold()]
    )


@eligibility.action("ask")
@transactional
def ask(tx: Transaction) -> Answer:
    taps.require_pause(tx)  # A second tap would answer the next question unseen.
    step = _go_on(tx.read_arg(Enquiry.from_arg), stored_projects.load(tx.db, tx.guild_id))
    if isinstance(step, Reply):
        return replace(step, address=Address(eligibility.name, step=taps.step_of(tx)))
    return step


@eligibility.action("number")
@transactional
def take_number(tx: Transaction) -> Answer:
    name, _, arg = tx.arg.partition("/")
    if name not in _BOXES:
        raise UnknownButtonError
    fact, enquiry = Fact(name), replace(tx, arg=arg).read_arg(Enquiry.from_arg)
    offered = stored_projects.load(tx.db, tx.guild_id)
    try:
        enquiry = enquiry.knowing(fact, read_number(fact, tx.typed("number")))
    except RuleError as error:
        return refusal(*error.lines, way_on=Buttons(Button("Try again", "ask", arg, "primary")))
    step = _go_on(enquiry, offered)
    if not isinstance(step, Form):
        return step
    # Discord lets no form answer a form, so a button stands between the two.
    return in_place(
        Screen(
            Text(f"One more question: {step.fields[0].label}"),
            Buttons(Button("Continue", "ask", enquiry.arg, "primary")),
        )
    )


def _named(offered: Sequence[Project], typed: str) -> Project:
    found = projects.matching(offered, typed)
    if len(found) != 1:
        fault = "Several projects match" if found else "No project here is called"
        raise RuleError(f'{fault} "{typed[:60]}". Pick one from the list, or leave it out.')
    return found[0]


def _go_on(enquiry: Enquiry, offered: Sequence[Project]) -> Answer:
    """Ask the next question that matters, or give the verdict."""
    if not enquiry.status:
        choices = (
            Button(one, "ask", replace(enquiry, status=one).arg, "primary") for one in Status
        )
        return in_place(Screen(Heading("Please enter your status:"), Buttons(*choices)))
    project = projects.with_key(offered, enquiry.project_key)
    if not project:
        gone = Small("That project is no longer offered." if enquiry.project_key else None)
        return in_place(
            Screen(gone, Heading("Please enter your choice:"), _choice(enquiry, offered))
        )
    verdict = project.rule_for(enquiry.status).judge(enquiry.answers)
    if verdict is Fact.COURSEWORK:
        yes, no = (enquiry.knowing(verdict, Decimal(done)).arg for done in (1, 0))
        choice = Buttons(Button("Yes", "ask", yes, "primary"), Button("No", "ask", no, "primary"))
        return in_place(Screen(Heading("Have you completed your course work?"), choice))
    if isinstance(verdict, Fact):
        return Form(project.name, "number", [_BOXES[verdict]], f"{verdict}/{enquiry.arg}")
    rule = project.rule_for(enquiry.status)
    others = [other for other in offered if other != project]
    return in_place(
        Screen(
            Heading(project.verdict(verdict)),
            Text(rule.applied_to(enquiry.status)),
            None if verdict else Text(*map(bold, rule.shortfalls(enquiry.answers))),
            Divider(),
            Small("Check another project:" if others else None),
            _choice(enquiry, others),
            Buttons(Button("Start again", "ask", Enquiry().arg)),
            accent=Accent.GOLD if verdict else Accent.GREY,
        )
    )


def _choice(enquiry: Enquiry, offered: Sequence[Project]) -> Buttons | Menu:
    args = {one.name: replace(enquiry, project_key=projects.key_of(one)).arg for one in offered}
    if len(args) > _MOST_BUTTONS:
        return Menu("Choose a project", "ask", [Option(name, arg) for name, arg in args.items()])
    return Buttons(*(Button(name, "ask", arg, "primary") for name, arg in args.items()))
