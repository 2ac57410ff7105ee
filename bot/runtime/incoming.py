"""An interaction on the event loop, and how its handler reaches the database in time."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from typing import TypeVar

from bot.runtime.languages import ChosenLanguages
from bot.runtime.request import Request, Transaction
from bot.store.database import PATIENCE, Database

T = TypeVar("T")

_DEFER_AFTER = 1.0


@dataclass(frozen=True)
class Incoming:
    request: Request
    database: Database
    features: Mapping[str, object]  # all that are served, by name
    languages: ChosenLanguages
    defer: Callable[[], Awaitable[object]]
    arrived_at: float | None  # by the loop's clock; None once Discord's deadline is taken care of

    async def transact(self, work: Callable[[Transaction], T]) -> T:
        return await self.database.run(
            lambda db: work(Transaction(**vars(self.request), db=db, features=self.features)),
            PATIENCE - self._age(),
            self.request.address.game,
        )

    @asynccontextmanager
    async def deferred_if_slow(self) -> AsyncIterator["Incoming"]:
        """For work that may outlast Discord's deadline. If it does, the reply will be private."""
        deferrals: list[asyncio.Future[object]] = []
        timer = asyncio.get_running_loop().call_later(
            _DEFER_AFTER - self._age(),
            lambda: deferrals.append(asyncio.ensure_future(self.defer())),
        )
        try:
            yield replace(self, arrived_at=None)
        finally:
            timer.cancel()
            await asyncio.gather(*deferrals)

    def _age(self) -> float:
        return 0 if self.arrived_at is None else asyncio.get_running_loop().time() - self.arrived_at
