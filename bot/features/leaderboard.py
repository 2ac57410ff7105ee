"""/leaderboard: a server's four boards, in pages."""

from discord import app_commands

from bot.features.shared import who_is_who
from bot.runtime.confirmation import Confirmation
from bot.runtime.feature import Feature
from bot.runtime.incoming import Incoming, transactional
from bot.runtime.replies import Reply, in_place, private, public
from bot.runtime.request import Transaction
from bot.store import leaderboard, standings
from bot.ui.markup import Line, markup
from bot.ui.screen import Accent, Button, Buttons, Divider, Form, Heading, Screen, Small, Text
from core.games.daily import day_of
from core.games.standings import Board
from core.members import Member, Roster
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
def show(tx: Transaction) -> Reply:
    return public(_page(tx, Board.WINS, 0))


@boards.action("board")
@boards.action("page")
@transactional
def turn_page(tx: Transaction) -> Reply:
    """The board shows its caller's place, so anyone else turns a private copy."""
    board, page, caller_id = tx.read_arg(_wanted)
    return (in_place if caller_id == tx.member.id else private)(_page(tx, board, page))


# Older messages have a button for either action.
@boards.action("reset")
@boards.action("clear")
async def confirm_reset(incoming: Incoming) -> Form:
    incoming.request.require_manager()
    return _RESET.form(
        "All four boards start again from nothing, for good. Everyone's /stats stay as they are."
    )


@boards.action("wipe")
@transactional
def reset(tx: Transaction) -> Reply:
    tx.require_manager()
    _RESET.require(tx)
    tx.count_once()
    leaderboard.reset(tx.db, tx.guild_id)
    news = Text(f"{tx.member.name} has reset all four boards. A new term begins.")
    return in_place(_page(tx, Board.WINS, 0, news))


@boards.action("keep")
async def keep(incoming: Incoming) -> Reply:
    """Only older messages have this button."""
    return in_place(Screen(Text("Nothing was reset.")))


def _wanted(arg: str) -> tuple[Board, int, int]:
    board, page, caller_id = arg.split("/")
    return Board(board), min(max(int(page), 0), 1_000_000), int(caller_id)


def _page(tx: Transaction, board: Board, page: int, news: Text | None = None) -> Screen:
    tx.require_server()
    title, unit, command = _BOARDS[board]
    me = tx.member.id
    where = (tx.db, tx.guild_id, board, day_of(tx.now))
    own = leaderboard.place_of(*where, me)
    if own and own.name != tx.member.name:
        standings.rename(tx.db, tx.guild_id, tx.member)
    places = leaderboard.page(*where, skip=page * PAGE_SIZE, size=PAGE_SIZE + 1)
    if page and not places:
        return _page(tx, board, 0)
    standing = f"{ordinal(own.rank)}, with {counted(own.score, unit)}" if own else "not on it yet"
    has_more = len(places) > PAGE_SIZE
    members = {place: Member(place.member_id, place.name) for place in places[:PAGE_SIZE]}
    named = (*members.values(), tx.member)
    roster = Roster(named)
    shown = roster.shown
    lines: list[Line] = [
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
        Small(f"{shown(tx.member).name} is {standing}.") if lines else None,
        who_is_who(roster, named),
        Divider(),
        Buttons(*tabs),
        Buttons(
            *(paging if page or has_more else ()),
            Button("Reset", "reset", style="danger") if tx.manages_server else None,
        ),
        accent=Accent.GOLD,
    )
