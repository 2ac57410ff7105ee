"""/leaderboard: a server's boards in pages, season by season, and what managers do to them."""

from dataclasses import replace

from discord import app_commands

from bot.features.leaderboard import page, screens
from bot.features.leaderboard.page import Page, Spot
from bot.features.leaderboard.spreadsheet import export
from bot.runtime.confirmation import Confirmation
from bot.runtime.feature import Feature
from bot.runtime.replies import Ping, Reply, in_place, private, public
from bot.runtime.request import Transaction
from bot.store import leaderboard, ratings, seasons, standings
from bot.ui.screen import Form, Screen
from core.errors import RuleError, refusal
from core.games.standings import Board
from core.members import Member
from core.messages import Message, say, say_as

boards = Feature("leaderboard")
boards.add_action("export", export)

_RESET = Confirmation(say("Close this season?"), say_as("a word to type", "reset"), "wipe")
_REMOVAL = Confirmation(
    say("Take this member off the boards?"), say_as("a word to type", "remove"), "drop"
)
_NOT_ON_THE_BOARDS = say(
    "That member is no longer on these boards. Use /leaderboard to see who is."
)


@boards.command(say("This server's ratings, duel wins, tournament titles, races and daily streaks"))
@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
def show(tx: Transaction) -> Reply:
    return public(_board(tx, page.read(tx, Board.WINS)))


@boards.action("board")
@boards.action("page")
@boards.action("season")
def turn_page(tx: Transaction) -> Reply:
    """A board shows its caller's own place, so anyone else who presses gets a private copy."""
    is_own = tx.read_arg(Spot.parse).member_id == tx.member.id
    return (in_place if is_own else private)(_board(tx, _wanted(tx)))


@boards.action("reset")
def confirm_reset(tx: Transaction) -> Form:
    tx.require_manager()
    number = seasons.present(tx.db, tx.guild_id).number
    warning = say(
        "Season {number} ends for good, and its final boards stay for all to see. All boards and "
        "ratings then start from nothing. The rest of everyone's /stats stays as it is.",
        number=number,
    )
    return _RESET.form(warning, str(number))


@boards.action("wipe")
def reset(tx: Transaction) -> Reply:
    tx.require_manager()
    _RESET.require(tx)
    tx.count_once()
    tx.lock(tx.guild_id)
    season = seasons.present(tx.db, tx.guild_id)
    if tx.read_arg(int) != season.number:
        raise refusal("That season has been closed already. Use /leaderboard to see the new one.")
    ratings.fill_empty_boards(tx.db, tx.guild_id)
    seasons.close(tx.db, tx.guild_id, season, tx.now)
    news = say(
        "{member} has closed season {number}. A new season begins.",
        member=tx.member,
        number=season.number,
    )
    # In a message of its own, since the board may be private, and changes with the next press.
    return replace(in_place(_board(tx, page.read(tx, Board.WINS))), ping=Ping((), news))


@boards.action("remove")
def offer_members(tx: Transaction) -> Reply:
    return private(_members_to_remove(tx))


@boards.action("candidates")
def offer_other_members(tx: Transaction) -> Screen:
    return _members_to_remove(tx)


@boards.action("pick")
def offer_removal(tx: Transaction) -> Screen:
    tx.require_manager()
    return _members_to_remove(tx, _member_at(tx, tx.read_arg(Spot.parse)))


@boards.action("chosen")
def confirm_removal(tx: Transaction) -> Form:
    tx.require_manager()
    spot = tx.read_arg(Spot.parse)
    return _REMOVAL.form(screens.fate_of(_member_at(tx, spot), spot.season), spot.arg)


@boards.action("drop")
def remove(tx: Transaction) -> Screen:
    tx.require_manager()
    _REMOVAL.require(tx)
    tx.count_once()
    spot = tx.read_arg(Spot.parse)
    member = _member_at(tx, spot)
    # Drawing the board would do this, but totals must be locked before the server's boards.
    standings.rename(tx.db, tx.guild_id, tx.member)
    if not leaderboard.take_off(tx.db, tx.guild_id, spot.season, member.id):
        raise RuleError(_NOT_ON_THE_BOARDS)
    news = say("{member} is off the boards of season {number}.", member=member, number=spot.season)
    return _board(tx, _wanted(tx), news)


def _members_to_remove(tx: Transaction, picked: Member | None = None) -> Screen:
    """The board's own rows, since Discord's list of members lacks those who have left."""
    tx.require_manager()
    wanted = _wanted(tx)
    if not wanted.places:
        raise refusal("Nobody is on this board now. Use /leaderboard to see the others.")
    return screens.members_to_remove(wanted, picked)


def _member_at(tx: Transaction, spot: Spot) -> Member:
    if member := standings.member_in(tx.db, tx.guild_id, spot.member_id):
        return member
    raise RuleError(_NOT_ON_THE_BOARDS)


def _wanted(tx: Transaction) -> Page:
    spot = tx.read_arg(Spot.parse)
    return page.read(tx, spot.board, spot.page, spot.season)


def _board(tx: Transaction, shown: Page, news: Message | None = None) -> Screen:
    return screens.board(shown, is_managed=tx.manages_server, news=news)
