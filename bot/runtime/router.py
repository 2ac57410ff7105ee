"""The one way in and out: every interaction is admitted, handled and answered here."""

import asyncio
import logging
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any

from bot.runtime import address
from bot.runtime.address import Address, UnknownButtonError
from bot.runtime.crossing import EditsByMessage, MessageEdits
from bot.runtime.delivery import UNDELIVERED, Interaction, defer, deliver, edits_message
from bot.runtime.feature import Feature, Handler, call
from bot.runtime.gate import Gate
from bot.runtime.incoming import Incoming
from bot.runtime.languages import ChosenLanguages
from bot.runtime.replies import Answer, Reply, in_place, refused
from bot.runtime.request import request_of
from bot.runtime.viewers import Viewers
from bot.store.database import Database
from bot.store.errors import NotSavedError, StoreError
from bot.ui.screen import Form, Screen
from core.errors import RuleError
from core.messages import say

Observer = Callable[[str, str, float], None]  # a feature, an outcome and the seconds taken

UNKNOWN = "unknown"
_DRAIN_SECONDS = (5, 3)  # for handlers to finish, then for those that stalled to say so

_TOO_FAST = say("That is faster than I can deal. Wait a few seconds, then try again.")
_STOPPING = say("I am restarting. Nothing is lost: try again in a minute.")
_NOT_SAVED = say(
    "My database is busy or out of reach, so nothing was changed. Try again in a moment."
)
_UNCONFIRMED = say("My database did not confirm that in time. Try again to see where things stand.")
_BROKEN = say("Something went wrong on my side. Try again, and tell the bot's host if it goes on.")

log = logging.getLogger(__name__)


class Router:
    def __init__(self, features: Iterable[Feature], database: Database) -> None:
        self.observe: Observer = lambda feature, outcome, seconds: None
        self.languages = ChosenLanguages()
        self._features = {feature.name: feature for feature in features}
        self._database = database
        self._gate = Gate()
        self._edits = EditsByMessage()
        self._viewers = Viewers()
        self._in_flight: set[asyncio.Task[Any] | None] = set()
        self._is_stopping = False

    async def command(self, interaction: Interaction, feature: Feature, handler: Handler) -> None:
        await self._answer(interaction, handler, Address(feature.name))

    async def press(self, interaction: Interaction) -> None:
        """Answer a button, a menu or a form."""
        data: Any = interaction.data
        try:
            origin, action, arg = address.parse(data["custom_id"], is_form="components" in data)
            handler = self._features[origin.feature].actions[action]
        except (UnknownButtonError, KeyError):
            await self.refuse(interaction, UnknownButtonError())
        else:
            await self._answer(interaction, handler, origin, (data.get("values") or [arg])[0])

    async def refuse(self, interaction: Interaction, error: RuleError) -> None:
        async def handler(_: Incoming) -> Answer:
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
        if self._gate.is_repeat(interaction.id):
            return
        clock, task = asyncio.get_running_loop().time, asyncio.current_task()
        arrived_at = clock()
        request = request_of(interaction, origin, arg)
        incoming = Incoming(
            request,
            self._database,
            self._features,
            self.languages,
            partial(defer, interaction),
            arrived_at,
        )
        self._in_flight.add(task)
        try:
            with self._edits.watch((interaction.message or interaction).id) as edits:
                answer, outcome = await self._handle(incoming, handler)

                async def send() -> bool:
                    sent = await _send(interaction, answer, origin, edits) or outcome
                    self.observe(origin.feature, sent, clock() - arrived_at)
                    return sent == "ok"

                if isinstance(answer, Reply) and answer.showing:
                    await self._viewers.follow(interaction, request, answer, send())
                else:
                    await send()
        finally:
            self._in_flight.discard(task)

    async def _handle(self, incoming: Incoming, handler: Handler) -> tuple[Answer, str]:
        request = incoming.request
        if self._is_stopping:
            return refused(_STOPPING), "stopping"
        if not self._gate.allows(request.member.id, request.now.timestamp()):
            return refused(_TOO_FAST), "flood"
        try:
            answer = await call(handler, incoming)
            return in_place(answer) if isinstance(answer, Screen) else answer, "ok"
        except RuleError as error:
            return refused(*error.lines), "refused"
        except StoreError as error:
            log.warning("The database failed %s: %s", request.address.feature, error)
            reason = _NOT_SAVED if isinstance(error, NotSavedError) else _UNCONFIRMED
            return refused(reason), "database"
        except asyncio.CancelledError:
            if not self._is_stopping:
                raise
            return refused(_STOPPING), "stopping"
        except UNDELIVERED as error:
            _log_undelivered(request.address, error)
            return refused(_BROKEN), "undelivered"
        except Exception:
            log.exception("A handler of %s failed", request.address.feature)
            return refused(_BROKEN), "error"


async def _send(
    interaction: Interaction, answer: Answer, origin: Address, edits: MessageEdits
) -> str | None:
    """Send the answer. Return what went wrong, or None."""
    if isinstance(answer, Form):
        answer = replace(answer, arg=address.for_opening(answer.arg, interaction.id))
    try:
        if isinstance(answer, Reply) and edits_message(interaction, answer):
            await edits.edit(interaction, answer, origin)
        else:
            await deliver(interaction, answer, origin)
    except UNDELIVERED as error:
        _log_undelivered(origin, error)
        return "undelivered"
    except Exception:
        log.exception("A screen of %s could not be shown", origin.feature)
        await deliver(interaction, refused(_BROKEN), origin)
        return "error"
    return None


def _log_undelivered(origin: Address, error: Exception) -> None:
    # The error's own text can hold the URL, and with it the interaction's token.
    cause = f"{type(error).__name__} {getattr(error, 'code', '')}".strip()
    log.warning("An answer of %s did not reach Discord: %s", origin.feature, cause)
