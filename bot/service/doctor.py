"""`croupier doctor`: check an installation, and change nothing."""

import asyncio
from collections.abc import Iterator
from typing import Literal

import discord
import typer
from sqlalchemy.exc import DBAPIError

from bot.host import machine
from bot.host.errors import StartupError
from bot.host.settings import Settings
from bot.service.client import Tree, invite_link
from bot.service.run import explain_failures
from bot.service.upkeep import are_registered
from bot.store import checkup, dialects
from bot.store.errors import StoreError, first_line
from bot.store.migrate import stored_revision
from bot.store.schema import REVISION

Finding = tuple[Literal["ok", "note", "FIX"], str]


def examine() -> bool:
    """Print every finding. True if nothing needs fixing."""
    findings = list(_findings())
    for verdict, sentence in findings:
        typer.echo(f"{verdict:<4} {sentence}")
    return all(verdict != "FIX" for verdict, _ in findings)


def _findings() -> Iterator[Finding]:
    try:
        settings = Settings.load()
    except StartupError as error:
        yield "FIX", str(error)
        return
    for check in (_database, _discord):
        try:
            yield from check(settings)
        except StartupError as error:
            yield "FIX", str(error)


def _database(settings: Settings) -> Iterator[Finding]:
    engine = dialects.create_engine(settings.database_url)
    name = dialects.name_of(engine)
    try:
        revision = stored_revision(engine)
        checkup.examine(engine, is_current=revision == REVISION)
    except (DBAPIError, StoreError) as error:
        raise StartupError(
            f"The database, {name}, cannot save games ({first_line(error)}): "
            "let this user write to it, or restore a backup if it is damaged."
        ) from None
    finally:
        engine.dispose()
    if revision == REVISION:
        yield "ok", f"The database, {name}, has the current format, and can save games."
    else:
        step = "migrated" if revision else "set up"
        yield "note", f"The database, {name}, will be {step} at start."


def _discord(settings: Settings) -> Iterator[Finding]:
    with explain_failures():
        application, has_commands = asyncio.run(_ask_discord(settings.token()))
    yield "ok", f"Discord accepts the token of {application.name}."
    if application.interactions_endpoint_url:
        yield (
            "FIX",
            "Clear Interactions Endpoint URL under General Information, or no press arrives.",
        )
    if application.bot_require_code_grant:
        yield "FIX", "Switch off Requires OAuth2 Code Grant on the Bot page, or invites fail."
    if application.bot_public:
        yield (
            "note",
            "Public Bot is on, so anyone can add Croupier to a server. To stop that, set Install "
            "Link to None under Installation, then switch Public Bot off on the Bot page.",
        )
    else:
        yield "ok", "Public Bot is off, so only you can add Croupier to a server."
    for kind, is_on in (
        ("Guild Install", application.guild_integration_config),
        ("User Install", application.user_integration_config),
    ):
        yield ("ok", f"{kind} is on.") if is_on else ("note", f"{kind} is off, under Installation.")
    if has_commands:
        yield "ok", "The commands are registered."
    else:
        yield "note", "The commands are not all registered: `croupier run` does that as it starts."
    yield "ok", f"Invite link: {invite_link(application.id)}"


async def _ask_discord(token: str) -> tuple[discord.AppInfo, bool]:
    """Use only HTTP, so as not to spend a gateway login or disturb a running bot."""
    async with discord.Client(
        intents=discord.Intents(guilds=True), connector=machine.connector()
    ) as client:
        await client.login(token)
        return await client.application_info(), await are_registered(Tree(client))
