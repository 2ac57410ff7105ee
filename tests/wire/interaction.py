"""One interaction, from the member's action to the bot's last word on it."""

import asyncio
import time
from enum import IntEnum

from tests.wire.faults import Fault
from tests.wire.messages import LOADING

TOKEN_PREFIX = "interaction-token-"


class Kind(IntEnum):
    COMMAND = 2
    COMPONENT = 3
    AUTOCOMPLETE = 4
    MODAL_SUBMIT = 5


class Callback(IntEnum):
    MESSAGE = 4
    THINKING = 5
    SILENT = 6
    UPDATE = 7
    CHOICES = 8
    MODAL = 9


class Interaction:
    """Await it for the first answer, or for the deadline if none comes; either way it returns."""

    def __init__(self, discord, interaction_id, kind, member, place, source=None):
        self.id = interaction_id
        self.token = f"{TOKEN_PREFIX}{interaction_id}"
        self.kind = kind
        self.member = member
        self.place = place
        self.source = source  # the post that was pressed
        self.event = b""  # the body of its INTERACTION_CREATE
        self.uploads = []  # the member's files, which stay downloadable while this holds them

        self.callback = None
        self.latency = None  # seconds until the first answer reached Discord
        self.original = None  # the post that @original names
        self.shown = []  # every message that it created or edited, as it left it
        self.followups = []
        self.modal = None
        self.choices = None
        self.requests = 0  # to the interaction endpoints, refused ones included
        self.downloads = 0
        self.refusals = []  # Discord's error code, or else the HTTP status, of each refusal
        self.faults = []
        self.token_expired = False

        self._discord = discord
        self._pending_faults = []
        self._fired_at = time.perf_counter()
        self._due_at = self._fired_at + discord.deadline
        self._over = asyncio.Event()
        self._changed = asyncio.Event()
        self._timer = asyncio.get_running_loop().call_later(discord.deadline, self._over.set)

    def __repr__(self):
        answer = self.callback.name if self.callback else "no answer"
        return f"<{self.kind.name} by {self.member.name!r}: {answer}, refusals={self.refusals}>"

    def __await__(self):
        yield from self._over.wait().__await__()
        return self

    @property
    def answered(self):
        return self.callback is not None

    @property
    def is_deferred(self):
        return self.callback in (Callback.THINKING, Callback.SILENT)

    @property
    def open(self):
        """Whether a first answer would still be accepted."""
        in_time = not self._over.is_set() and time.perf_counter() <= self._due_at
        return in_time and not self.answered

    @property
    def message(self):
        """Its answer as it left it, which is a follow-up only if there was no other."""
        assert self.shown, f"{self} showed no message"
        added = {one.post for one in self.followups}
        return ([one for one in self.shown if one.post not in added] or self.shown)[-1]

    async def aside(self):
        """The follow-up to its answer, once that has come."""
        await self.until(lambda: self.followups)
        return self.followups[0]

    async def completed(self, seconds=10):
        """Like awaiting it, but after a deferral also wait for the edit or follow-up."""
        await self
        if self.is_deferred:
            await self.until(lambda: self.shown and not self.message.flags & LOADING, seconds)
        return self

    async def until(self, condition, seconds=10):
        """Wait until `condition()` holds, looking again after each of the bot's requests."""
        async with asyncio.timeout(seconds):
            while not condition():
                self._changed.clear()
                await self._changed.wait()
        return self

    def suffer(self, *faults):
        """Inject faults; call it before awaiting anything. A fault named twice strikes twice."""
        self.faults += faults
        for fault in faults:
            if fault is Fault.DUPLICATE:
                self.deliver()
            elif fault is Fault.REPLAY:
                later = self._discord.faults.replay_after
                asyncio.get_running_loop().call_later(later, self.deliver)
            elif fault is Fault.EXPIRE_TOKEN:
                self.token_expired = True
            elif fault is Fault.DELETE_MESSAGE:
                if self.source:
                    self.source.deleted = True
            else:
                self._pending_faults.append(fault)
        return self

    def deliver(self):
        """Send the event to the bot. Calling it again is a replay."""
        self._discord.gateway.dispatch(self.place.server, "INTERACTION_CREATE", self.event)

    # The rest is for the server's endpoints.

    def strikes(self, fault):
        """Whether that fault is waiting, which uses it up."""
        if fault not in self._pending_faults:
            return False
        self._pending_faults.remove(fault)
        return True

    def acknowledge(self, callback):
        self.callback = callback
        self.latency = time.perf_counter() - self._fired_at
        self._timer.cancel()

    def release(self):
        """The first answer is on the member's screen."""
        self._over.set()

    def notify(self):
        self._changed.set()
