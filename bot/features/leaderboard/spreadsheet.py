"""A season's boards as CSV, in parts that Discord always takes and that hold up nobody's move."""

import asyncio
import calendar
import re
from collections.abc import Iterator, Mapping
from functools import partial

from bot.features.leaderboard.page import bounded
from bot.features.leaderboard.screens import season_line
from bot.features.leaderboard.wording import boards_of
from bot.runtime.incoming import Incoming
from bot.runtime.replies import Reply, private
from bot.runtime.request import Transaction
from bot.store import seasons
from bot.store.rankings import Place, Ranking
from bot.ui.screen import Accent, Button, Buttons, Download, Heading, Screen, Text
from core.errors import refusal
from core.files.spreadsheets import csv_file, delimiter_in
from core.games.standings import Season
from core.messages import say

# Of each board in one file. Seven boards of the longest names come to 7 of Discord's 10 MiB.
_PLACES = 5000
_COLUMNS = ("season", "from", "until", "board", "rank", "name", "score", "mention")
_MONTH = "|".join((*calendar.month_name[1:], *calendar.month_abbr[1:], "Sept"))
# What a spreadsheet might convert: 007, 1e5, $5, 3/4, 1. Mai, March 1, TRUE.
_VALUE = re.compile(rf"\W*(?:(?:{_MONTH})\W*)?\d|(?:true|false)$", re.IGNORECASE)


async def export(incoming: Incoming) -> Reply:
    incoming.request.require_manager()
    number, part = incoming.request.read_arg(_wanted)
    async with incoming.deferred_if_slow() as patient:
        season = await patient.transact(lambda tx: seasons.find(tx.db, tx.guild_id, number))
        boards = {
            one: await patient.transact(partial(_places, season, one, part))
            for one in boards_of(incoming.features)
        }
        delimiter = delimiter_in(incoming.request.discord_locale)
        content = await asyncio.to_thread(csv_file, _rows(season, boards), delimiter)
    if not any(boards.values()):
        raise refusal("There is nobody to export. Use /leaderboard to see another season.")
    has_more = any(len(places) > _PLACES for places in boards.values())
    is_whole = not (part or has_more)
    first, last = part * _PLACES + 1, (part + 1) * _PLACES
    name = f"season-{season.number}" if is_whole else f"season-{season.number}-part-{part + 1}"
    extent = Text(say("This part has places {first} to {last}.", first=first, last=last))
    screen = Screen(
        Heading(say("The boards as a spreadsheet")),
        season_line(season),
        None if is_whole else extent,
        Download(f"{name}.csv", lambda _: content),
        Buttons(Button(say("Next"), "export", f"{number}/{part + 1}") if has_more else None),
        accent=Accent.GOLD,
    )
    return private(screen)


def _wanted(arg: str) -> tuple[int, int]:
    season, part = arg.split("/")
    return bounded(season), bounded(part, 100_000)


def _places(season: Season, board: str, part: int, tx: Transaction) -> list[Place]:
    return Ranking(tx.db, tx.guild_id, season, board, tx.now).page(part * _PLACES, _PLACES + 1)


def _rows(season: Season, boards: Mapping[str, list[Place]]) -> Iterator[tuple[str | int, ...]]:
    """An id is written as a mention, because a spreadsheet would round a number so long."""
    dates = [day.isoformat() if day else "" for day in season.dates]
    yield _COLUMNS
    for board, places in boards.items():
        for rank, member, score in places[:_PLACES]:
            name = f"'{member.name}" if _VALUE.match(member.name) else member.name
            yield season.number, *dates, str(board), rank, name, score, f"<@{member.id}>"
