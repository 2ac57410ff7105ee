"""/privacy: what is kept about a member, and how they take it or delete it."""

from datetime import UTC, datetime
from functools import partial
from typing import Any

import discord
from pydantic import TypeAdapter

from bot.runtime.confirmation import DELETE, Confirmation
from bot.runtime.feature import Feature
from bot.runtime.game import KEPT_DAYS, Game, games_among
from bot.runtime.incoming import Incoming
from bot.runtime.replies import Reply, private
from bot.runtime.request import Transaction
from bot.store import privacy as kept
from bot.store.errors import NotSavedError
from bot.store.schema import FOR_EVER, NO_SERVER
from bot.ui.markup import markup
from bot.ui.screen import Button, Buttons, Divider, Download, Form, Heading, Screen, Small, Text
from core.errors import refusal
from core.language import FORMER_MEMBER
from core.members import members_in
from core.messages import say

privacy = Feature("privacy")

_KEPT = (
    say("Your Discord id and display name, with the server and channel of each game"),
    say("Your games and reports, until {days} days after their last move", days=KEPT_DAYS),
    say(
        "Your totals, ratings, streaks, settings and places in every season, until you delete them"
    ),
)
_MARKS = say(
    "After Delete, a nameless mark remembers today's daily tries, this week's rivals and a "
    "removal from a table, until that day, week or game ends."
)
_FILE = TypeAdapter(dict[str, Any])  # The json module is slow to indent.
_DELETION = Confirmation(say("Delete everything about you?"), DELETE, "erase")
_TRACE_REMAINS = say(
    "Your records are deleted, but a backup or another program is using my database, so its "
    "files still hold a copy. I will wipe that as soon as they are free."
)


@privacy.command(say("See what I keep about you, export it, or delete it"))
@privacy.action("show")
async def show(incoming: Incoming) -> Screen:
    return Screen(
        Heading(say("What I keep about you")),
        Text(*(markup("- {}", line) for line in _KEPT)),
        Divider(),
        Small(
            _MARKS,
            say(
                "I never keep your messages, the text of your files, or your /eligible "
                "answers. Whoever hosts me can read my database."
            ),
        ),
        Buttons(Button(say("Export"), "export"), Button(say("Delete"), "confirm", style="danger")),
    )


@privacy.action("export")
async def export(incoming: Incoming) -> Reply:
    async with incoming.deferred_if_slow() as patient:
        content = _FILE.dump_json(await _gather(patient), indent=2, fallback=str)
    return private(
        Screen(
            Heading(say("Your data")),
            Text(say("It comes as a file, without other members or the secrets behind the cards.")),
            Download("croupier-data.json", lambda _: content),
        )
    )


async def _gather(incoming: Incoming) -> dict[str, Any]:
    member = incoming.request.member
    rows, batch = await incoming.transact(
        lambda tx: (kept.own_rows(tx.db, member.id), _games(incoming, 0, tx))
    )
    games = list(batch)
    while len(batch) == kept.BATCH:
        batch = await incoming.transact(partial(_games, incoming, batch[-1]["id"]))
        games += batch
    tables = {name: [_readable(row) for row in table] for name, table in rows.items()}
    return {"member_id": member.id, **tables, "games": games}


def _readable(row: dict[str, Any]) -> dict[str, Any]:
    """Write a row's Unix seconds as times, and "no server" and "never lapses" as null."""
    shown = dict(row)
    if row.get("guild_id") == NO_SERVER:
        shown["guild_id"] = None
    if "good_until" in row:
        lapses = row["good_until"] != FOR_EVER and (row.get("score") or row.get("days"))
        shown["good_until"] = _time(row["good_until"]) if lapses else None
    for name in ("season_opened", "season_closed"):
        if row.get(name):
            shown[name] = _time(row[name])
    return shown


def _time(seconds: int) -> str:
    return str(datetime.fromtimestamp(seconds, UTC))


def _games(incoming: Incoming, after: int, tx: Transaction) -> list[dict[str, Any]]:
    exported = []
    for row in kept.games_of(tx.db, tx.member.id, after):
        about = _readable({name: row[name] for name in ("id", "kind", "guild_id", "channel_id")})
        about["started"] = str(discord.utils.snowflake_time(row["id"]))
        about["last_played"] = _time(row["played_at"])
        if isinstance(game := incoming.features[row["kind"]], Game):
            state = game.codec.load(row["state"])
            about["your_names"] = sorted(
                {m.name for m in members_in(state) if m.id == tx.member.id}
            )
            about |= game.export(state, tx.member)
        exported.append(about)
    return exported


@privacy.action("confirm")
async def confirm(incoming: Incoming) -> Form:
    return _DELETION.form(
        say(
            "Your games, totals, ratings, streaks, settings and places in every season go, in "
            'every server, for good. In games with others you become "{name}".',
            name=FORMER_MEMBER,
        )
    )


@privacy.action("erase")
async def delete(incoming: Incoming) -> Screen:
    _DELETION.require(incoming.request)
    async with incoming.deferred_if_slow() as patient:
        is_traceless = await _erase(patient)
    return Screen(
        Heading(say("Deleted")),
        Text(say("Your id and name are gone from my records.") if is_traceless else _TRACE_REMAINS),
        Small(
            _MARKS,
            say(
                "Messages that I have already sent stay on Discord, and the host's earlier "
                "backups stay with the host. A database server can hold deleted records in its "
                "own files until it reuses their space."
            ),
        ),
    )


async def _erase(incoming: Incoming) -> bool:
    """Erase in batches, so that others' moves go on in between. False if a trace may remain."""
    kinds = games_among(incoming.features.values())

    def erase_some(tx: Transaction, is_first: bool) -> bool:
        tx.lock_member()
        if is_first:
            tx.count_once()
        return kept.erase_some(tx.db, tx.member.id, tx.house_id, kinds, tx.now)

    is_done = await incoming.transact(partial(erase_some, is_first=True))
    try:
        while not is_done:
            is_done = await incoming.transact(partial(erase_some, is_first=False))
    except NotSavedError:
        raise refusal(
            "My database stopped answering, so only part of your data is deleted. "
            "Press Delete again in a moment for the rest."
        ) from None
    incoming.languages.note(incoming.request.member.id, "")
    return await incoming.database.empty_log()
