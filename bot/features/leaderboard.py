"""/leaderboard: a server's boards, in pages."""

from discord import app_commands

from bot.features.shared import who_is_who
from bot.features.tables import TABLES
from bot.runtime.confirmation import Confirmation
from bot.runtime.feature import Feature
from bot.runtime.incoming import Incoming, transactional
from bot.runtime.replies import Reply, in_place, private, public
from bot.runtime.request import Transaction
from bot.store import leaderboard, standings
from bot.ui.markup import Line, markup
from bot.ui.screen import Accent, Button, Buttons, Divider, Form, Heading, Screen, Small, Text
from core.games.ratings import SHOWN_AFTER
from core.games.standings import RATED, Board
from core.members import Member, Roster
from core.messages import Message, say, say_as, say_counted
from core.ordinals import ordinal

boards = Feature("leaderboard")

PAGE_SIZE = 10
_NOBODY_RATED = say_counted(
    "Nobody is on this board yet. It takes {count} game with other members.",
    "Nobody is on this board yet. It takes {count} games with other members.",
    SHOWN_AFTER,
)
# For each board: its title, and how to get on it while it is empty.
_BOARDS = {
    Board.WINS: (say("Duel wins"), say("Nobody is on this board yet. Use /duel to be the first.")),
    Board.TITLES: (
        say("Titles"),
        say("Nobody is on this board yet. Use /duel with no opponent to be the first."),
    ),
    Board.RACES: (say("Races won"), say("Nobody is on this board yet. Use /deal to be the first.")),
    Board.DAILY: (
        say("Daily streaks"),
        say("Nobody is on this board yet. Use /daily to be the first."),
    ),
    **{RATED[one.name]: (one.style.name, _NOBODY_RATED) for one in TABLES if one.name in RATED},
}
_RESET = Confirmation(
    say("Reset the leaderboard for a new term?"), say_as("a word to type", "reset"), "wipe"
)


@boards.command(say("This server's ratings, duel wins, tournament titles, races and daily streaks"))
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
        say(
            "All boards and ratings start again from nothing, for good. "
            "The rest of everyone's /stats stays as it is."
        )
    )


@boards.action("wipe")
@transactional
def reset(tx: Transaction) -> Reply:
    tx.require_manager()
    _RESET.require(tx)
    tx.count_once()
    leaderboard.reset(tx.db, tx.guild_id)
    news = Text(say("{member} has reset all boards. A new term begins.", member=tx.member))
    return in_place(_page(tx, Board.WINS, 0, news))


@boards.action("keep")
async def keep(incoming: Incoming) -> Reply:
    """Only older messages have this button."""
    return in_place(Screen(Text(say("Nothing was reset."))))


def _wanted(arg: str) -> tuple[Board, int, int]:
    board, page, caller_id = arg.split("/")
    return Board(board), min(max(int(page), 0), 1_000_000), int(caller_id)


def _page(tx: Transaction, board: Board, page: int, news: Text | None = None) -> Screen:
    tx.require_server()
    title, if_empty = _BOARDS[board]
    me = tx.member.id
    where = (tx.db, tx.guild_id, board, tx.now)
    own = leaderboard.place_of(*where, me)
    if own and own.name != tx.member.name:
        standings.rename(tx.db, tx.guild_id, tx.member)
    places = leaderboard.page(*where, skip=page * PAGE_SIZE, size=PAGE_SIZE + 1)
    if page and not places:
        return _page(tx, board, 0)
    has_more = len(places) > PAGE_SIZE
    members = {place: Member(place.member_id, place.name) for place in places[:PAGE_SIZE]}
    named = (*members.values(), tx.member)
    roster = Roster(named)
    shown = roster.shown
    lines: list[Line] = [
        markup("**{}** {} · {}", ordinal(place.rank), shown(one), _score(board, place.score))
        for place, one in members.items()
    ]
    tabs = (
        Button(name, "board", f"{other}/0/{me}", "primary" if other is board else "secondary")
        for other, (name, _) in _BOARDS.items()
    )
    paging = [
        Button(say("Previous"), "page", f"{board}/{page - 1}/{me}", disabled=not page),
        Button(say("Next"), "page", f"{board}/{page + 1}/{me}", disabled=not has_more),
    ]
    return Screen(
        news,
        Heading(
            say("Leaderboard: {board}, page {page}", board=title, page=page + 1)
            if page
            else say("Leaderboard: {board}", board=title)
        ),
        Text(*lines or [if_empty]),
        Small(_standing(board, shown(tx.member), own)) if lines else None,
        who_is_who(roster, named),
        Divider(),
        Buttons(*tabs),
        Buttons(
            *(paging if page or has_more else ()),
            Button(say("Reset"), "reset", style="danger") if tx.manages_server else None,
        ),
        accent=Accent.GOLD,
    )


def _score(board: Board, score: int) -> Line:
    match board:
        case Board.WINS:
            return say_counted("{count} win", "{count} wins", score)
        case Board.TITLES:
            return say_counted("{count} title", "{count} titles", score)
        case Board.RACES:
            return say_counted("{count} race", "{count} races", score)
        case Board.DAILY:
            return say_counted("{count} day", "{count} days", score)
        case Board.HEARTS | Board.EIGHTS | Board.BLUFF:
            return markup("{}", score)


def _standing(board: Board, member: Member, own: leaderboard.Place | None) -> Message:
    if not own:
        return say("{member} is not on it yet.", member=member)
    place = ordinal(own.rank)
    match board:
        case Board.WINS:
            return say_counted(
                "{member} is {place}, with {count} win.",
                "{member} is {place}, with {count} wins.",
                own.score,
                member=member,
                place=place,
            )
        case Board.TITLES:
            return say_counted(
                "{member} is {place}, with {count} title.",
                "{member} is {place}, with {count} titles.",
                own.score,
                member=member,
                place=place,
            )
        case Board.RACES:
            return say_counted(
                "{member} is {place}, with {count} race.",
                "{member} is {place}, with {count} races.",
                own.score,
                member=member,
                place=place,
            )
        case Board.DAILY:
            return say_counted(
                "{member} is {place}, with {count} day.",
                "{member} is {place}, with {count} days.",
                own.score,
                member=member,
                place=place,
            )
        case Board.HEARTS | Board.EIGHTS | Board.BLUFF:
            return say(
                "{member} is {place}, with a rating of {points}.",
                member=member,
                place=place,
                points=own.score,
            )
