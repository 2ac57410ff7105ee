"""The open table's moves."""

from dataclasses import replace

from bot.features.duel import bracket, showdown
from bot.features.duel.challenge import offer_rematch, own_part
from bot.runtime.game import Game
from bot.runtime.replies import Reply, Where
from bot.runtime.turn import Turn, new_secret
from bot.store import standings
from bot.ui.screen import Screen
from core.errors import RuleError
from core.standings import Board
from core.table import Table

tables = Game(
    "table",
    Table,
    bracket.screen,
    phase=lambda table: table.played,
    export=lambda table, member: own_part(table.games, member),
    command="duel",
)


def open_table(turn: Turn) -> Reply:
    return tables.open(turn, Table.open(new_secret(), turn.member, turn.now)).show(Where.PUBLIC)


@tables.move("join")
def join(table: Table, turn: Turn) -> Table:
    return table.join(turn.member, turn.now)


@tables.move("leave")
def leave(table: Table, turn: Turn) -> Table:
    return table.leave(turn.member, turn.now)


@tables.move("start")
def start(table: Table, turn: Turn) -> Table:
    return _counted(table.start(turn.member, turn.id, turn.now), turn)


@tables.move("next")
def next_round(table: Table, turn: Turn) -> Table:
    return _counted(table.next_round(turn.member, turn.now), turn)


def _counted(table: Table, turn: Turn) -> Table:
    standings.record_games(turn.db, turn.guild_id, table.rounds[-1].games)
    if table.champion:
        standings.record_feat(turn.db, turn.guild_id, table.champion, Board.TITLES)
    return table


@tables.move("rematch")
def rematch(table: Table, turn: Turn) -> tuple[Table, Reply]:
    if not table.is_over or table.is_tournament:
        raise RuleError("Only a finished game of two has a rematch. Use /duel to play again.")
    offer = offer_rematch(turn, table.games[-1], 1, table.has_rematch)
    return replace(table, has_rematch=True), offer


@tables.view("mine")
def my_games(table: Table, turn: Turn) -> Screen:
    return bracket.games_of(table, turn.member)


@tables.view("bracket")
def whole_bracket(table: Table, turn: Turn) -> Screen:
    return bracket.whole(table)


@tables.view("verify")
def verify(table: Table, turn: Turn) -> Screen:
    setting = [
        f"Start's interaction id, {table.start_id}, goes into every draw, and into the "
        "shuffle of the seats from the order of joining.",
        "",
        *(f"Joined {number}: {one.name}" for number, one in enumerate(table.entrants, 1)),
    ]
    return showdown.proof(table.revealed_secret(), table.games, setting)
