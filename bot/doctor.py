"""`croupier doctor`: check an installation, and change nothing."""

import asyncio
import os
from collections.abc import Iterator
from typing import Literal

import discord
import typer

from bot.client import Tree, invite_link
from bot.errors import StartupError
from bot.run import in_plain_words
from bot.settings import Settings
from bot.store import dialects
from bot.store.migrate import stored_revision
from bot.store.schema import REVISION
from bot.upkeep import are_registered

Finding = tuple[Literal["ok", "note", "FIX"], str]


def examine() -> bool:
    """Print every finding. True if nothing needs fixing."""
    settings = Settings.load()
    findings: list[Finding] = []
    for check in (_database, _discord):
        try:
            findings.extend(check(settings))
        except StartupError as error:
            findings.append(("FIX", str(error)))
    for verdict, sentence in findings:
        typer.echo(f"{verdict:<4} {sentence}")
    return all(verdict != "FIX" for verdict, _ in findings)


def _database(settings: Settings) -> Iterator[Finding]:
    engine = dialects.create_engine(settings.database_url)
    file = dialects.file_of(engine)
    try:
        revision = stored_revision(engine)
    finally:
        engine.dispose()
    name = file or f"{engine.url.database} on PostgreSQL"
    if revision == REVISION:
        yield "ok", f"The database, {name}, has the current format."
    else:
        yield (
            "note",
            f"The database, {name}, will be {'migrated' if revision else 'set up'} at start.",
        )
    if file:
        nearest = next(path for path in (file, *file.absolute().parents) if path.exists())
        if not os.access(nearest, os.W_OK) or not (nearest.is_dir() or nearest == file):
            yield "FIX", f"This user cannot write in {nearest}: change that, or DATABASE_URL."


def _discord(settings: Settings) -> Iterator[Finding]:
    with in_plain_words():
        application, has_commands = asyncio.run(_ask_discord(settings.token()))
    yield "ok", f"Discord accepts the token of {application.name}."
    if application.interactions_endpoint_url:
        yield (
            "FIX",
            "Clear Interactions Endpoint URL under General Information, or no press arrives.",
        )
    if application.bot_require_code_grant:
        yield "FIX", "Switch off Requires OAuth2 Code Grant on the Bot page, or invites fail."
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
    """Over HTTP alone, so that it neither spends a gateway login nor disturbs a running bot."""
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        await client.login(token)
        return await client.application_info(), await are_registered(Tree(client))
