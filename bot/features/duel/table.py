"""The open table's moves."""

from typing import Any

from bot.features.duel import bracket, showdown
from bot.features.duel.challenge import offer_rematch, own_part
from bot.runtime.game import Game
from bot.runtime.replies import Reply, Where
from bot.runtime.turn import Turn, new_secret
from bot.store import standings
from bot.ui.screen import Screen
from core.errors import RuleError
from core.members import Member
from core.standings import Board
from core.table import Table


def export(table: Table, member: Member) -> dict[str, Any]:
    return {
        "hosted": member == table.host,
        "seated": member in table.entrants,
        "won_the_title": member == table.champion,
        **own_part(table.games, member),
    }


tables = Game(
    "table",
    Table,
    bracket.screen,
    phase=lambda table: table.played,
    export=export,
    command="duel",
)


def open_table(turn: Turn) -> Reply:
    turn.require_audience()
    return tables.open(turn, Table.open(new_secret(), turn.member, turn.now)).show(Where.PUBLIC)


@tables.move("join", late="Too late: this table has started. Use /duel to open another.")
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
    return offer_rematch(turn, table, best_of=1)


@tables.view("mine")
def my_games(table: Table, turn: Turn) -> Screen:
    return bracket.games_of(table.as_shown(), turn.member)


@tables.view("bracket")
def whole_bracket(table: Table, turn: Turn) -> Screen:
    return bracket.whole(table.as_shown())


@tables.view("verify")
def verify(table: Table, turn: Turn) -> Screen:
    secret, table = table.revealed_secret(), table.as_shown()
    setting = [
        f"Start's interaction id, {table.start_id}, goes into every draw, and into the "
        "shuffle of the seats from the order of joining.",
        "",
        *(f"Joined {number}: {one.name}" for number, one in enumerate(table.entrants, 1)),
    ]
    if table.is_tournament:
        joined = [one.name for one in table.entrants]
        withdrawn = {joined[table.entrants.index(one)]: since for one, since in table.withdrawals}
        call = f"champion({secret!r}, {table.start_id}, {joined!r}, {withdrawn!r})"
        setting += ["", "For the verifier:", call]
    return showdown.proof(secret, table.games, setting)
