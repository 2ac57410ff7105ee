"""`croupier backup` and `croupier erase`. Both are safe beside a running bot."""

import asyncio
from contextlib import closing
from datetime import UTC, datetime

import typer

from bot.features import FEATURES
from bot.host.errors import StartupError
from bot.host.settings import Settings
from bot.runtime.game import games_among
from bot.store import backup, dialects, installation, privacy
from bot.store.database import Connection, Database
from bot.store.errors import ReadOnlyError, StoreError, UnusableError
from bot.store.migrate import stored_revision
from bot.store.schema import REVISION

_PATIENCE = 30  # seconds
_REMEDIES: dict[type[StoreError], str] = {
    UnusableError: "the database is damaged or gone, so restore a backup first",
    ReadOnlyError: "put a server and a user that may write in DATABASE_URL",
}


def back_up(target: str) -> None:
    url = Settings.load().database_url
    name, _ = _find(url)
    written = backup.back_up(dialects.create_engine(url), target)
    typer.echo(f"Backed up {name} to {written}.")


def erase(member_id: int, *, is_confirmed: bool) -> None:
    url = Settings.load().database_url
    name, revision = _find(url)
    if revision != REVISION:
        raise StartupError(f"{name} has an older format: start this release once, then try again.")
    if not is_confirmed:
        typer.confirm(f"Erase member {member_id} from {name} for good?", abort=True)
    with closing(Database(url)) as database:
        try:
            was_known = asyncio.run(_erase(database, member_id))
        except StoreError as error:
            advice = _REMEDIES.get(type(error), "run this again")
            raise StartupError(f"The erasure is not complete ({error}): {advice}.") from None
    if was_known:
        typer.echo(f"Erased member {member_id} from {name}. Earlier backups still hold their data.")
    else:
        typer.echo(f"{name} holds nothing about member {member_id}.")


async def _erase(database: Database, member_id: int) -> bool:
    def is_known(db: Connection) -> bool:
        return any(privacy.own_rows(db, member_id).values()) or any(privacy.games_of(db, member_id))

    def erase_some(db: Connection) -> bool:
        dialects.lock(db, member_id)
        house_id = int(installation.get(db, "house") or 0)
        return privacy.erase_some(db, member_id, house_id, games_among(FEATURES), datetime.now(UTC))

    was_known = await database.run(is_known, _PATIENCE)
    while not await database.run(erase_some, _PATIENCE):
        pass
    if not await database.empty_log():
        raise StoreError("a backup or another program is still reading the old rows")
    return was_known


def _find(url: str) -> tuple[str, str]:
    """Give a database's name and format. Refuse an empty one, which is probably the wrong one."""
    engine = dialects.create_engine(url)
    name = dialects.name_of(engine)
    try:
        revision = stored_revision(engine)
    finally:
        engine.dispose()
    if not revision:
        raise StartupError(
            f"Croupier has not run on {name}: use the bot's own user, folder and DATABASE_URL."
        )
    return name, revision
