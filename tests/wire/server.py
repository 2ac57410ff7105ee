"""The loopback Discord's server: its parts, and the one socket that they listen on."""

import asyncio
import secrets
import socket
from collections import OrderedDict

from aiohttp import web

from tests.wire.application import Application
from tests.wire.audit import Audit
from tests.wire.clock import Clock
from tests.wire.faults import Faults
from tests.wire.files import Cdn
from tests.wire.gateway import Gateway
from tests.wire.rate_limits import RateLimits
from tests.wire.replies import Replies
from tests.wire.rest import REQUEST_SIZE_LIMIT, RefusalError
from tests.wire.throttle import Throttle

UNRECORDED_INTERACTIONS = 2000


class DiscordServer:
    """Serves on 127.0.0.1 inside an `async with` block.

    With `record` off it audits no bodies and forgets all but the latest interactions, so its
    memory stays flat. With `keep_files` off, the bot's uploads keep only their names and sizes.
    `uplink` is the most that the bot can send, in bits a second.
    """

    def __init__(self, *, record=True, keep_files=None, uplink=None):
        self.record, self._uplink, self._relay = record, uplink, None
        self.keep_files = record if keep_files is None else keep_files
        # A token of its own, since bots that share one keep each other off the machine.
        self.token = f"loopback.bot.{secrets.token_hex(8)}"
        self.deadline = 3.0
        self.clock = Clock()
        self.faults = Faults()
        self.rate_limits = RateLimits()
        self.audit = Audit(self)
        self.application = Application(self)
        self.gateway = Gateway(self)
        self.servers = []
        self.posts = []
        self.interactions = OrderedDict()  # by id, oldest first
        self.requests = 0  # that carried an interaction's token

    async def __aenter__(self):
        listener = socket.create_server(("127.0.0.1", 0))
        port = listener.getsockname()[1]
        if self._uplink:
            relay = Throttle(self._uplink, port).relay
            self._relay = await asyncio.start_server(relay, "127.0.0.1", backlog=4096)
            port = self._relay.sockets[0].getsockname()[1]
        self.url = f"http://127.0.0.1:{port}"
        self.cdn = Cdn(self.url, self.clock)
        app = web.Application(client_max_size=REQUEST_SIZE_LIMIT)
        for part in (Replies(self), self.application, self.gateway):
            app.add_routes(part.routes())
        app.router.add_route("*", "/{path:.*}", self._unknown_route)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        # In a burst the bot opens a connection for every interaction, all at once.
        await web.SockSite(self._runner, listener, backlog=4096).start()
        return self

    async def __aexit__(self, *_):
        self.gateway.close()
        if self._relay:
            self._relay.close()
        await self._runner.cleanup()

    def count_request(self, interaction):
        self.requests += 1
        interaction.requests += 1
        if not self.record:  # A token that is still in use is the last to be forgotten.
            self.interactions.move_to_end(interaction.id)

    def remember(self, interaction):
        self.interactions[interaction.id] = interaction
        while not self.record and len(self.interactions) > UNRECORDED_INTERACTIONS:
            if next(iter(self.interactions.values())).open:
                break
            self.interactions.popitem(last=False)

    async def _unknown_route(self, request):
        self.audit.problems.append(f"an unexpected request: {request.method} {request.path}")
        return RefusalError(404, 0, "404: Not Found").response()
