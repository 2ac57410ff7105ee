"""The one way in and out: every interaction is admitted, handled and answered here."""

import asyncio
import logging
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any

import discord

from bot.runtime import address
from bot.runtime.address import Address, UnknownButtonError
from bot.runtime.asides import Explained
from bot.runtime.crossing import Crossings
from bot.runtime.delivery import UNDELIVERED, Interaction, defer, deliver, edits_message
from bot.runtime.feature import Feature, Handler
from bot.runtime.gate import FloodLimit, Repeats
from bot.runtime.replies import Answer, Reply, refusal
from bot.runtime.turn import Call, Request, member_of
from bot.store.database import Database
from bot.store.errors import NotSavedError, StoreError
from bot.store.schema import NO_SERVER
from bot.ui.screen import Form
from core.errors import RuleError

Observer = Callable[[str, str, float], None]  # a feature, an outcome and the seconds taken

UNKNOWN = "unknown"
_DRAIN_SECONDS = (5, 3)  # for handlers to finish, then for those that stalled to say so

_TOO_FAST = "That is faster than I can deal. Wait a few seconds, then try again."
_STOPPING = "I am restarting. Nothing is lost: try again in a minute."
_NOT_SAVED = "My database is busy or out of reach, so nothing was changed. Try again in a moment."
_UNCONFIRMED = "My database did not confirm that in time. Try again to see where things stand."
_BROKEN = "Something went wrong on my side. Try again, and tell the bot's host if it goes on."

log = logging.getLogger(__name__)


class Router:
    def __init__(self, features: Iterable[Feature], database: Database) -> None:
        self.observe: Observer = lambda feature, outcome, seconds: None
        self._features = {feature.name: feature for feature in features}
        self._database = database
        self._repeats = Repeats()
        self._flood_limit = FloodLimit()
        self._crossings = Crossings()
        self._in_flight: set[asyncio.Task[Any] | None] = set()
        self._is_stopping = False

    async def command(self, interaction: Interaction, feature: Feature, handler: Handler) -> None:
        await self._answer(interaction, handler, Address(feature.name))

    async def press(self, interaction: Interaction) -> None:
        """Answer a button, a menu or a form."""
        data: Any = interaction.data
        try:
            origin, action, arg = address.parse(data["custom_id"])
            handler = self._features[origin.feature].actions[action]
        except (UnknownButtonError, KeyError):
            await self.refuse(interaction, UnknownButtonError())
        else:
            await self._answer(interaction, handler, origin, ",".join(data.get("values") or [arg]))

    async def refuse(self, interaction: Interaction, error: RuleError) -> None:
        async def handler(_: Call) -> Answer:
            raise error

        await self._answer(interaction, handler, Address(UNKNOWN))

    async def drain(self) -> None:
        """Take no more moves, and let those under way be answered."""
        self._is_stopping = True
        for seconds in _DRAIN_SECONDS:
            if tasks := set(filter(None, self._in_flight)):
                _, stalled = await asyncio.wait(tasks, timeout=seconds)
                for task in stalled:
                    task.cancel()

    async def _answer(
        self, interaction: Interaction, handler: Handler, origin: Address, arg: str = ""
    ) -> None:
        if self._repeats.is_repeat(interaction.id):
            return
        clock, task = asyncio.get_running_loop().time, asyncio.current_task()
        arrived_at = clock()
        request = _request(interaction, origin, arg)
        call = Call(
            request, self._database, self._features, arrived_at, partial(defer, interaction)
        )
        self._in_flight.add(task)
        try:
            with self._crossings.watch((interaction.message or interaction).id) as traffic:
                answer, outcome = await self._handle(call, handler)
                if isinstance(answer, Form):
                    answer = replace(answer, arg=address.for_opening(answer.arg, interaction.id))
                if isinstance(answer, Reply) and edits_message(interaction, answer):
                    await traffic.edit(interaction, answer, origin)
                else:
                    await deliver(interaction, answer, origin)
            if isinstance(answer, Explained):
                await answer.follow_up(interaction)
        except UNDELIVERED as error:
            outcome = "undelivered"
            _log_undelivered(origin, error)
        except Exception:
            outcome = "error"
            log.exception("A screen of %s could not be shown", origin.feature)
            await deliver(interaction, refusal(_BROKEN), origin)
        finally:
            self._in_flight.discard(task)
        self.observe(origin.feature, outcome, clock() - arrived_at)

    async def _handle(self, call: Call, handler: Handler) -> tuple[Answer, str]:
        request = call.request
        if self._is_stopping:
            return refusal(_STOPPING), "stopping"
        if not self._flood_limit.allows(request.member.id, request.now.timestamp()):
            return refusal(_TOO_FAST), "flood"
        try:
            return await handler(call), "ok"
        except RuleError as error:
            return refusal(str(error)), "refused"
        except StoreError as error:
            log.warning("The database failed %s: %s", request.address.feature, error)
            reason = _NOT_SAVED if isinstance(error, NotSavedError) else _UNCONFIRMED
            return refusal(reason), "database"
        except asyncio.CancelledError:
            if not self._is_stopping:
                raise
            return refusal(_STOPPING), "stopping"
        except UNDELIVERED:
            raise
        except Exception:
            log.exception("A handler of %s failed", request.address.feature)
            return refusal(_BROKEN), "error"


def _request(interaction: Interaction, origin: Address, arg: str) -> Request:
    data: Any = interaction.data
    may = interaction.permissions
    boxes = (label.get("component", {}) for label in data.get("components", ()))
    return Request(
        id=interaction.id,
        member=member_of(interaction.user),
        now=interaction.created_at,
        guild_id=interaction.guild_id or NO_SERVER,
        channel_id=interaction.channel_id or 0,
        message_id=interaction.message.id if interaction.message else 0,
        house_id=interaction.client.user.id,
        manages_server=may.manage_guild or may.administrator,
        is_alone=interaction.context.dm_channel,
        lacks_to_post=_lacks_to_post(interaction),
        address=origin,
        arg=arg,
        fields={box["custom_id"]: box["value"] for box in boxes if box.get("value")},
        upload=_upload(interaction),
    )


def _lacks_to_post(interaction: Interaction) -> str | None:
    """In a server that has not added the bot, it speaks with the member's own permissions."""
    may = interaction.permissions
    is_visitor = interaction.is_user_integration() and not interaction.is_guild_integration()
    if not (interaction.guild_id and is_visitor) or may.administrator:
        return None
    if isinstance(interaction.channel, discord.Thread):
        if not may.send_messages_in_threads:
            return "Send Messages in Threads"
    elif not may.send_messages:
        return "Send Messages"
    return None if may.use_external_apps else "Use External Apps"


def _upload(interaction: Interaction) -> discord.Attachment | None:
    data: Any = interaction.data
    for file in data.get("resolved", {}).get("attachments", {}).values():
        return discord.Attachment(data=file, state=interaction.client._connection)
    return None


def _log_undelivered(origin: Address, error: Exception) -> None:
    # The error's own text can hold the URL, and with it the interaction's token.
    cause = f"{type(error).__name__} {getattr(error, 'code', '')}".strip()
    log.warning("An answer of %s did not reach Discord: %s", origin.feature, cause)
