"""One page of one board, as it is asked for by a button and read from the database."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from bot.features.leaderboard.wording import Boards, boards_of
from bot.runtime.address import UnknownButtonError
from bot.runtime.request import Transaction
from bot.store import seasons, standings
from bot.store.rankings import Place, Ranking
from core.games.standings import Season
from core.members import Member, Roster

PAGE_SIZE = 10
PRESENT = 0  # whichever season is the present one when the button is pressed
_SEASONS_LISTED = 22  # of a menu's 25 options, which leaves Present, Later and Earlier


def bounded(text: str, most: int = 1_000_000) -> int:
    """A number from a button, in a range that the database takes."""
    return min(max(int(text), 0), most)


class Spot(NamedTuple):
    """Where a button leads. `member_id` is whom the board was drawn for, or whom to remove."""

    board: str
    page: int
    member_id: int
    season: int = PRESENT

    @classmethod
    def parse(cls, arg: str) -> "Spot":
        board, page, member_id, *season = arg.split("/", 3)
        return cls(board, bounded(page), bounded(member_id, 2**63 - 1), *map(bounded, season))

    @property
    def arg(self) -> str:
        return "/".join(map(str, self))


@dataclass(frozen=True)
class Page:
    boards: Boards
    spot: Spot
    season: Season
    places: list[Place]
    has_more: bool
    caller: Member
    own: Place | None
    present: Season
    nearby: list[Season]  # the past seasons that one menu holds, newest first

    @property
    def named(self) -> list[Member]:
        return [*(place.member for place in self.places), self.caller]

    @cached_property
    def roster(self) -> Roster:
        return Roster(self.named)

    @property
    def pinned(self) -> Spot:
        """This spot with the season's own number, so that it stays there after a reset."""
        return self.spot._replace(season=self.season.number)


def read(tx: Transaction, board: str, page: int = 0, season_number: int = PRESENT) -> Page:
    """If the board has shrunk and no longer has that page, give the first."""
    tx.require_server()
    if board not in (boards := boards_of(tx.features)):
        raise UnknownButtonError
    present = seasons.present(tx.db, tx.guild_id)
    nearby = _past_seasons(tx, present, season_number)
    season = next((one for one in nearby if one.number == season_number), present)
    ranking = Ranking(tx.db, tx.guild_id, season, board, tx.now)
    own = ranking.place_of(tx.member.id)
    if own and own.member.name != tx.member.name:
        standings.rename(tx.db, tx.guild_id, tx.member)
    places = ranking.page(page * PAGE_SIZE, PAGE_SIZE + 1)
    if page and not places:
        return read(tx, board, 0, season_number)
    spot = Spot(board, page, tx.member.id, PRESENT if season is present else season.number)
    has_more = len(places) > PAGE_SIZE
    return Page(boards, spot, season, places[:PAGE_SIZE], has_more, tx.member, own, present, nearby)


def _past_seasons(tx: Transaction, present: Season, wanted: int) -> list[Season]:
    """Past seasons fill menus, from the newest back. Return the menu that has the wanted one."""
    newest = present.number - 1
    if 0 < wanted < newest:
        newest -= (newest - wanted) // _SEASONS_LISTED * _SEASONS_LISTED
    if not newest:
        return []
    return seasons.between(tx.db, tx.guild_id, newest - _SEASONS_LISTED + 1, newest)
