"""The `croupier` command. Each subcommand has its own imports, so that the others start fast."""

import gc
import io
import sys
from enum import StrEnum
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from bot.host.errors import SettingError, StartupError
from core.cards.classic import MISSING_FILE
from core.cards.decks import MAX_PACKS, Deck
from core.errors import RuleError

_Output = Annotated[Path, typer.Option("--output", "-o", help="The file to write.")]


class _Commands(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        """Run a subcommand, and print an expected error as its message, with no traceback."""
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")  # Some consoles cannot print suit signs.
        try:
            return super().invoke(ctx)
        except (StartupError, RuleError) as error:
            typer.echo(error, err=True)
            raise typer.Exit(error.exit_status if isinstance(error, StartupError) else 1) from None


app = typer.Typer(
    cls=_Commands,
    help="Croupier, a card-table bot for Discord.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)


def _print(lines: list[str]) -> None:
    try:
        typer.echo("\n".join(lines))
    except BrokenPipeError:
        raise
    except OSError as error:
        sys.stdout = io.StringIO()  # Or Python would fail again, flushing the rest at exit.
        raise RuleError(f"The report cannot be printed: {error.strerror}.") from None


def _member_id(typed: str) -> int:
    if not (typed.isdecimal() and len(typed) < 20 and 0 < int(typed) < 2**63):
        raise typer.BadParameter(
            "Give the member's id, which is a number: switch on Developer Mode in Discord, "
            "then choose Copy User ID on their profile."
        )
    return int(typed)


@app.command()
def run() -> None:
    """Run the bot, with settings from the environment or .env."""
    # At the default threshold, garbage collection slows both the imports and a burst of presses.
    gc.set_threshold(7000)
    # Switch threads often, so that one that parses a large file does not hold up the moves.
    sys.setswitchinterval(0.0005)
    import bot.service.run

    bot.service.run.run()


@app.command()
def demo(
    port: Annotated[int | None, typer.Option(help="The port on 127.0.0.1; else any.")] = None,
    browser: Annotated[bool, typer.Option(help="Open the page in a browser.")] = True,
) -> None:
    """Play in a simulated server in the browser, with no token."""
    if not find_spec("simcord"):
        raise SettingError(
            'The demo is an extra: run pip install ".[demo,photos]" in the Croupier folder.'
        )
    import bot.demo

    bot.demo.run(port=port, open_browser=browser)


@app.command()
def missing(
    files: Annotated[
        list[str],
        typer.Argument(
            metavar="FILE...", help="Photos of one deck, a list, or - for standard input."
        ),
    ],
    deck: Annotated[
        Deck, typer.Option(case_sensitive=False, help="The deck to check against.")
    ] = Deck.STANDARD,
    packs: Annotated[int, typer.Option(min=1, max=MAX_PACKS, help="How many of that deck.")] = 1,
    name: Annotated[str, typer.Option(help="The name on the report; else the file's.")] = "",
    output: _Output = Path(MISSING_FILE),
    yes: Annotated[bool, typer.Option("--yes", help="Confirms a draft as it is.")] = False,
    held: Annotated[
        str | None, typer.Option(help="Confirms a draft with these groups, as 1,3 or none.")
    ] = None,
) -> None:
    """Print the cards that a deck lacks, and write them to a file.

    A photo, or a list that is not plain, gives a draft first. With no terminal to ask on, that
    is printed and the exit status is 1.
    """
    from bot.offline.missing import Options, report

    _print(report(files, Options(deck, packs, name, output, yes, held)))


@app.command()
def check(
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help="Outputs, folders of them, or ZIPs.")
    ],
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="The file to write; for several outputs, results.csv."),
    ] = None,
) -> None:
    """Mark what students' deal, duel and trick programs printed.

    Exits with 0 once all is marked, whatever the marks, and with 1 if it could not be.
    """
    import bot.offline.check

    _print(bot.offline.check.report(files, output))


class _Level(StrEnum):
    UNDERGRADUATE = "undergraduate"
    GRADUATE = "graduate"


_Column = Annotated[
    str | None, typer.Option(metavar="HEADING", help="That column's heading or number, or none.")
]
_Words = Annotated[
    list[str] | None,
    typer.Option(metavar="WORD", help="A word in the roster that means this. Repeat for more."),
]


@app.command()
def eligible(
    file: Annotated[Path, typer.Argument(help="A roster: a CSV or workbook, a row per student.")],
    output: _Output = Path("eligibility.csv"),
    status: Annotated[
        _Level | None,
        typer.Option(case_sensitive=False, help="For students who have none in the roster."),
    ] = None,
    status_column: _Column = None,
    hours_column: _Column = None,
    gpa_column: _Column = None,
    coursework_column: _Column = None,
    undergraduate: _Words = None,
    graduate: _Words = None,
    completed: _Words = None,
    not_completed: _Words = None,
    table: Annotated[
        list[int] | None,
        typer.Option(
            metavar="NUMBER", help="A table to read, if headings differ. Repeat for more."
        ),
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", help="Take my proposal for the rest.")] = False,
) -> None:
    """Write who qualifies for which project, by the classic rules.

    Where a heading or a word could mean two things, prints a proposal and exits with 1.
    """
    from bot.offline.eligible import Choices, report

    columns = (status_column, hours_column, gpa_column, coursework_column)
    words = (undergraduate, graduate, completed, not_completed)
    _print(report(file, output, Choices(status, columns, words, table or [], yes)))


@app.command()
def doctor() -> None:
    """Check the token, the database and the application's settings."""
    import bot.service.doctor

    if not bot.service.doctor.examine():
        raise typer.Exit(1)


@app.command()
def backup(
    target: Annotated[
        str, typer.Argument(help="A folder for a dated file, or a file to write or replace.")
    ] = ".",
) -> None:
    """Copy the database, even while the bot runs."""
    import bot.service.admin

    bot.service.admin.back_up(target)


@app.command()
def erase(
    member_id: Annotated[
        int, typer.Argument(parser=_member_id, help="From Copy User ID in Discord.")
    ],
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Delete everything about one member, as their own /privacy would."""
    import bot.service.admin

    bot.service.admin.erase(member_id, is_confirmed=yes)
