"""/privacy: what is kept about a member, and how they take it or delete it."""

import json
from functools import partial
from typing import Any

import discord

from bot.runtime.feature import Feature
from bot.runtime.game import KEPT_DAYS, Game
from bot.runtime.replies import Reply, in_place, private
from bot.runtime.turn import Call, Turn
from bot.store import privacy as kept
from bot.ui.markup import markup
from bot.ui.screen import Accent, Button, Buttons, Divider, Download, Heading, Screen, Small, Text

privacy = Feature("privacy")

_KEPT = (
    "Your Discord id and display name, with the server and channel of each game",
    f"Your games and reports, until {KEPT_DAYS} days after their last move",
    "Your totals, streaks and settings, until you delete them",
)


@privacy.command("See what I keep about you, export it, or delete it")
@privacy.action("show")
async def show(call: Call) -> Reply:
    return in_place(
        Screen(
            Heading("What I keep about you"),
            Text(*(markup("- {}", line) for line in _KEPT)),
            Divider(),
            Small(
                "I never keep your messages, the text of your files, or your /eligible answers. "
                "Whoever hosts me can read my database."
            ),
            Buttons(Button("Export", "export"), Button("Delete", "confirm", style="danger")),
        )
    )


@privacy.action("export")
async def export(call: Call) -> Reply:
    content = json.dumps(
        await call.patiently(_gather(call)), indent=2, ensure_ascii=False, default=str
    )
    return private(
        Screen(
            Heading("Your data"),
            Text("It comes as a file, without other members or the secrets behind the cards."),
            Download("croupier-data.json", content.encode),
        )
    )


async def _gather(call: Call) -> dict[str, Any]:
    member = call.request.member
    rows = await call.transact(lambda turn: kept.own_rows(turn.db, member.id))
    games: list[dict[str, Any]] = []
    while batch := await call.transact(partial(_games, call, games[-1]["id"] if games else 0)):
        games += batch
    return {"member_id": member.id, **rows, "games": games}


def _games(call: Call, after: int, turn: Turn) -> list[dict[str, Any]]:
    exported = []
    for row in kept.games_of(turn.db, turn.member.id, after):
        about = {name: row[name] for name in ("id", "kind", "guild_id", "channel_id")}
        about["started"] = discord.utils.snowflake_time(row["id"])
        if isinstance(game := call.features[row["kind"]], Game):
            about |= game.export(game.codec.load(row["state"]), turn.member)
        exported.append(about)
    return exported


@privacy.action("confirm")
async def confirm(call: Call) -> Reply:
    return in_place(
        Screen(
            Heading("Delete everything about you?"),
            Text(
                "Your games, totals, streaks and settings go, in every server, for good. "
                f'In games with others you become "{kept.FORGOTTEN_NAME}".'
            ),
            Small("Messages that I have already sent stay on Discord."),
            Buttons(
                Button("Delete everything", "delete", style="danger"), Button("Cancel", "show")
            ),
            accent=Accent.RED,
        )
    )


@privacy.action("delete")
async def delete(call: Call) -> Reply:
    await call.patiently(_erase(call))
    return in_place(Screen(Heading("Deleted"), Text("I keep nothing about you now.")))


async def _erase(call: Call) -> None:
    """In batches, so that other members' moves go on in between."""

    def erase_some(turn: Turn, is_first: bool) -> bool:
        turn.lock(turn.member.id)
        if is_first:
            turn.count_once()
        return kept.erase_some(turn.db, turn.member.id, turn.house_id)

    is_done = await call.transact(partial(erase_some, is_first=True))
    while not is_done:
        is_done = await call.transact(partial(erase_some, is_first=False))
    await call.database.empty_log()
