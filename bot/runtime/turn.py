"""What a handler is given: a `Call` on the event loop, or a `Turn` inside a transaction."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import wraps
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar

import discord

from bot.runtime.address import Address, UnknownButtonError
from bot.store import dialects, games, preferences
from bot.store.database import PATIENCE, Connection, Database
from bot.store.schema import NO_SERVER
from bot.ui.markup import tidy_name
from core.errors import RuleError
from core.members import Member

if TYPE_CHECKING:
    from bot.runtime.feature import Feature

P = ParamSpec("P")
T = TypeVar("T")

_DEFER_AFTER = 1.0


def member_of(user: discord.abc.User) -> Member:
    return Member(user.id, tidy_name(user.display_name) or "Nameless")


def new_secret() -> str:
    return secrets.token_hex(32)


@dataclass
class Request:
    id: int
    member: Member
    now: datetime  # Discord's time of the interaction, which is the bot's one clock
    guild_id: int
    channel_id: int
    message_id: int  # of the message that was pressed, or 0 for a command
    house_id: int  # Croupier's own
    manages_server: bool
    is_alone: bool  # in a direct message with Croupier
    lacks_to_post: str | None  # the permission without which Discord makes every reply private
    address: Address
    arg: str  # a button's, or those of a menu's chosen options with commas between
    fields: Mapping[str, str]  # what was typed into a form
    upload: discord.Attachment | None

    @property
    def in_server(self) -> bool:
        return self.guild_id != NO_SERVER

    def read_arg(self, parse: Callable[[str], T]) -> T:
        try:
            return parse(self.arg)
        except ValueError:
            raise UnknownButtonError from None

    def typed(self, field: str) -> str:
        return self.fields.get(field, "")

    def require_server(self) -> None:
        if not self.in_server:
            raise RuleError("This belongs to a server. Use it in one of a server's channels.")

    def require_audience(self) -> None:
        """Refuse to start what others must see, where Discord would show it to nobody else."""
        if self.lacks_to_post:
            raise RuleError(
                f"Nobody else would see this: without the {self.lacks_to_post} permission here, "
                "Discord shows my replies to you alone. Ask a moderator for that permission or "
                "to add me to this server, or play in a group chat."
            )

    def require_manager(self) -> None:
        self.require_server()
        if not self.manages_server:
            raise RuleError("This needs the Manage Server permission. Ask someone who has it.")


@dataclass
class Turn(Request):
    db: Connection
    _is_counted: bool = False

    def preferences(self) -> preferences.Preferences:
        return preferences.load(self.db, self.member.id)

    def lock(self, snowflake: int) -> None:
        dialects.lock(self.db, snowflake)

    def count_once(self) -> None:
        """Undo this turn if Discord has sent its interaction before."""
        if not (self._is_counted or games.add_receipt(self.db, self.id)):
            raise RuleError("That has been counted already, so there is nothing more to do.")
        self._is_counted = True


class Call:
    def __init__(
        self,
        request: Request,
        database: Database,
        features: Mapping[str, "Feature"],
        arrived_at: float,
        defer: Callable[[], Awaitable[object]],
    ) -> None:
        self.request = request
        self.database = database
        self.features = features
        self._arrived_at = arrived_at
        self._defer = defer
        self._may_take_long = False

    async def transact(self, work: Callable[[Turn], T]) -> T:
        patience = PATIENCE if self._may_take_long else PATIENCE - self._age()
        return await self.database.run(
            lambda db: work(Turn(**vars(self.request), db=db)), patience, self.request.address.game
        )

    async def patiently(self, slow: Coroutine[Any, Any, T]) -> T:
        """Wait for what may outlast Discord's deadline. If it does, the reply will be private."""
        self._may_take_long = True
        task = asyncio.ensure_future(slow)
        try:
            await asyncio.wait([task], timeout=_DEFER_AFTER - self._age())
            self._may_take_long = not task.done()
            if self._may_take_long:
                await self._defer()
            return await task
        finally:
            task.cancel()

    def _age(self) -> float:
        return asyncio.get_running_loop().time() - self._arrived_at


def transactional(
    handler: Callable[Concatenate[Turn, P], T],
) -> Callable[Concatenate[Call, P], Coroutine[Any, Any, T]]:
    """Run a whole handler in one transaction, which commits before the reply is sent."""

    @wraps(handler)
    async def run(call: Call, /, *args: P.args, **options: P.kwargs) -> T:
        return await call.transact(lambda turn: handler(turn, *args, **options))

    return run
