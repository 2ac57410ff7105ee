"""/leaderboard: a server's four boards, in pages."""

from discord import app_commands

from bot.runtime.feature import Feature
from bot.runtime.replies import Reply, in_place, private, public
from bot.runtime.turn import Call, Turn, transactional
from bot.store import leaderboard
from bot.ui.markup import markup
from bot.ui.screen import Accent, Button, Buttons, Divider, Heading, Screen, Small, Text
from core.daily import day_of
from core.standings import Board
from core.wording import counted, ordinal

boards = Feature("leaderboard")

PAGE_SIZE = 10
# For each board: its title, what it counts, and the command that earns it.
_BOARDS = {
    Board.WINS: ("Duel wins", "win", "/duel"),
    Board.TITLES: ("Titles", "title", "/duel with no opponent"),
    Board.RACES: ("Races won", "race", "/deal"),
    Board.DAILY: ("Daily streaks", "day", "/daily"),
}


@boards.command("This server's duel wins, tournament titles, races and daily streaks")
@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
@transactional
def show(turn: Turn) -> Reply:
    return public(_page(turn, Board.WINS, 0))


@boards.action("board")
@boards.action("page")
@transactional
def turn_page(turn: Turn) -> Reply:
    """The board shows its caller's place, so anyone else turns a private copy."""
    board, page, caller_id = turn.read_arg(_wanted)
    return (in_place if caller_id == turn.member.id else private)(_page(turn, board, page))


@boards.action("reset")
@transactional
def confirm_reset(turn: Turn) -> Reply:
    turn.require_manager()
    return private(
        Screen(
            Heading("Reset the leaderboard for a new term?"),
            Text("All four boards start again from nothing. Everyone's /stats stay as they are."),
            Buttons(Button("Reset all four", "clear", style="danger"), Button("Keep them", "keep")),
            accent=Accent.RED,
        )
    )


@boards.action("clear")
@transactional
def reset(turn: Turn) -> Reply:
    turn.require_manager()
    turn.count_once()
    leaderboard.reset(turn.db, turn.guild_id)
    return in_place(Screen(Text("The leaderboard is reset. A new term begins.")))


@boards.action("keep")
async def keep(call: Call) -> Reply:
    return in_place(Screen(Text("Nothing was reset.")))


def _wanted(arg: str) -> tuple[Board, int, int]:
    board, page, caller_id = arg.split("/")
    return Board(board), min(max(int(page), 0), 1_000_000), int(caller_id)


def _page(turn: Turn, board: Board, page: int) -> Screen:
    turn.require_server()
    title, unit, command = _BOARDS[board]
    me = turn.member.id
    where = (turn.db, turn.guild_id, board, day_of(turn.now))
    places = leaderboard.page(*where, skip=page * PAGE_SIZE, size=PAGE_SIZE + 1)
    if page and not places:
        return _page(turn, board, 0)
    own = leaderboard.place_of(*where, me)
    standing = f"{ordinal(own.rank)}, with {counted(own.score, unit)}" if own else "not on it yet"
    has_more = len(places) > PAGE_SIZE
    lines: list[str] = [
        markup("**{}** {} · {}", ordinal(place.rank), place.name, counted(place.score, unit))
        for place in places[:PAGE_SIZE]
    ]
    tabs = (
        Button(name, "board", f"{other}/0/{me}", "primary" if other is board else "secondary")
        for other, (name, _, _) in _BOARDS.items()
    )
    paging = [
        Button("Previous", "page", f"{board}/{page - 1}/{me}", disabled=not page),
        Button("Next", "page", f"{board}/{page + 1}/{me}", disabled=not has_more),
    ]
    return Screen(
        Heading(f"Leaderboard: {title}" + (f", page {page + 1}" if page else "")),
        Text(*lines or [f"Nobody is on this board yet. Use {command} to be the first."]),
        Small(f"{turn.member.name} is {standing}.") if lines else None,
        Divider(),
        Buttons(*tabs),
        Buttons(
            *(paging if page or has_more else ()),
            Button("Reset", "reset", style="danger") if turn.manages_server else None,
        ),
        accent=Accent.GOLD,
    )
