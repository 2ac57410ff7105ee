"""/leaderboard: a server's four boards, in pages."""

from discord import app_commands

from bot.features.shared import who_is_who
from bot.runtime.confirmation import Confirmation
from bot.runtime.feature import Feature
from bot.runtime.replies import Reply, in_place, private, public
from bot.runtime.turn import Call, Turn, transactional
from bot.store import leaderboard, standings
from bot.ui.markup import markup
from bot.ui.screen import Accent, Button, Buttons, Divider, Form, Heading, Screen, Small, Text
from core.daily import day_of
from core.members import Member, Roster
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
_RESET = Confirmation("Reset the leaderboard for a new term?", "reset", "wipe")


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


# Older messages have a button for either action.
@boards.action("reset")
@boards.action("clear")
async def confirm_reset(call: Call) -> Form:
    call.request.require_manager()
    return _RESET.form(
        "All four boards start again from nothing, for good. Everyone's /stats stay as they are."
    )


@boards.action("wipe")
@transactional
def reset(turn: Turn) -> Reply:
    turn.require_manager()
    _RESET.require(turn)
    turn.count_once()
    leaderboard.reset(turn.db, turn.guild_id)
    news = Text(f"{turn.member.name} has reset all four boards. A new term begins.")
    return in_place(_page(turn, Board.WINS, 0, news))


@boards.action("keep")
async def keep(call: Call) -> Reply:
    """Only older messages have this button."""
    return in_place(Screen(Text("Nothing was reset.")))


def _wanted(arg: str) -> tuple[Board, int, int]:
    board, page, caller_id = arg.split("/")
    return Board(board), min(max(int(page), 0), 1_000_000), int(caller_id)


def _page(turn: Turn, board: Board, page: int, news: Text | None = None) -> Screen:
    turn.require_server()
    title, unit, command = _BOARDS[board]
    me = turn.member.id
    where = (turn.db, turn.guild_id, board, day_of(turn.now))
    own = leaderboard.place_of(*where, me)
    if own and own.name != turn.member.name:
        standings.rename(turn.db, turn.guild_id, turn.member)
    places = leaderboard.page(*where, skip=page * PAGE_SIZE, size=PAGE_SIZE + 1)
    if page and not places:
        return _page(turn, board, 0)
    standing = f"{ordinal(own.rank)}, with {counted(own.score, unit)}" if own else "not on it yet"
    has_more = len(places) > PAGE_SIZE
    members = {place: Member(place.member_id, place.name) for place in places[:PAGE_SIZE]}
    named = (*members.values(), turn.member)
    roster = Roster(named)
    shown = roster.shown
    lines: list[str] = [
        markup("**{}** {} · {}", ordinal(place.rank), shown(one).name, counted(place.score, unit))
        for place, one in members.items()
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
        news,
        Heading(f"Leaderboard: {title}" + (f", page {page + 1}" if page else "")),
        Text(*lines or [f"Nobody is on this board yet. Use {command} to be the first."]),
        Small(f"{shown(turn.member).name} is {standing}.") if lines else None,
        who_is_who(roster, named),
        Divider(),
        Buttons(*tabs),
        Buttons(
            *(paging if page or has_more else ()),
            Button("Reset", "reset", style="danger") if turn.manages_server else None,
        ),
        accent=Accent.GOLD,
    )
