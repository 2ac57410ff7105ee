"""Discord's gateway: one session per shard, which outlives its connection."""

import asyncio
import contextlib
from collections import deque
from enum import IntEnum

import orjson
from aiohttp import WSMsgType, web

from tests.wire.world import APP

REPLAYABLE_EVENTS = 5000
AUTHENTICATION_FAILED = 4004
INVALID_SHARD = 4010


class Op(IntEnum):
    HEARTBEAT = 1
    IDENTIFY = 2
    RESUME = 6
    INVALID_SESSION = 9
    HELLO = 10
    HEARTBEAT_ACK = 11


class Connection:
    """A websocket with a queue, so that sending never has to be awaited."""

    def __init__(self, socket, transport):
        self._socket = socket
        self._transport = transport
        self._frames = asyncio.Queue()
        self._writer = asyncio.create_task(self._write())

    def send(self, frame):
        self._frames.put_nowait(frame)

    def send_op(self, op, data=None):
        self.send(orjson.dumps({"op": op, "d": data}))

    def cut(self):
        self._writer.cancel()
        self._transport.abort()

    async def _write(self):
        with contextlib.suppress(ConnectionError):
            while True:
                await self._socket.send_frame(await self._frames.get(), WSMsgType.TEXT)


class Session:
    def __init__(self, number, connection):
        self.number = number
        self.id = f"session-{number}"
        self.connection = connection
        self._sequence = 0
        self._sent = deque(maxlen=REPLAYABLE_EVENTS)

    def dispatch(self, name, body):
        self._sequence += 1
        frame = b'{"op":0,"t":"%b","s":%d,"d":%b}' % (name.encode(), self._sequence, body)
        self._sent.append((self._sequence, frame))
        if self.connection:
            self.connection.send(frame)

    def resume(self, connection, last_seen):
        self.connection = connection
        for sequence, frame in self._sent:
            if sequence > last_seen:
                connection.send(frame)
        self.dispatch("RESUMED", b"{}")


class Gateway:
    def __init__(self, discord):
        self.shard_count = 1  # as the latest IDENTIFY gave it
        self.identifies = 0
        self.resumes = 0
        self._discord = discord
        self._sessions = {}
        self._connections = set()

    @property
    def url(self):
        return self._discord.url.replace("http", "ws", 1) + "/gateway"

    def routes(self):
        return [web.get("/gateway", self._serve)]

    def shard_of(self, server):
        return (server.id >> 22) % self.shard_count if server else 0

    def connected(self, shards=None, after_identify=0):
        """Whether these shards (by default, all) are connected on sessions newer than that."""
        sessions = [self._sessions.get(shard) for shard in shards or range(self.shard_count)]
        return all(each and each.connection and each.number > after_identify for each in sessions)

    def dispatch(self, server, name, body):
        """Send an event to its shard. With no session there it is lost, as on Discord."""
        if session := self._sessions.get(self.shard_of(server)):
            session.dispatch(name, body)

    def announce(self, server):
        """A new server, which Discord tells from a known one by leaving out `unavailable`."""
        guild = server.as_guild()
        del guild["unavailable"]
        self.dispatch(server, "GUILD_CREATE", orjson.dumps(guild))

    def remove(self, server):
        server.has_bot = False
        self.dispatch(server, "GUILD_DELETE", orjson.dumps({"id": str(server.id)}))

    def drop(self, shard=0, *, resumable=True):
        """Cut a shard's connection. Events wait for its RESUME, unless the session ends too."""
        session = self._sessions[shard] if resumable else self._sessions.pop(shard)
        if session.connection:
            session.connection.cut()
            session.connection = None

    def close(self):
        for connection in self._connections:
            connection.cut()

    async def _serve(self, request):
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        connection = Connection(socket, request.transport)
        self._connections.add(connection)
        connection.send_op(Op.HELLO, {"heartbeat_interval": 41_250})
        try:
            async for frame in socket:
                if frame.type is not WSMsgType.TEXT:
                    break
                if close_code := self._receive(connection, orjson.loads(frame.data)):
                    await socket.close(code=close_code)
        finally:
            self._connections.remove(connection)
            connection.cut()
            for session in self._sessions.values():
                if session.connection is connection:
                    session.connection = None
        return socket

    def _receive(self, connection, frame):
        """Act on one frame, and return a close code if it ends the connection."""
        op, data = frame["op"], frame["d"]
        if op in (Op.IDENTIFY, Op.RESUME) and data["token"] != self._discord.token:
            return AUTHENTICATION_FAILED
        if op == Op.HEARTBEAT:
            connection.send_op(Op.HEARTBEAT_ACK)
        elif op == Op.RESUME:
            self._resume(connection, data)
        elif op == Op.IDENTIFY:
            shard, count = data.get("shard", (0, 1))
            if not 0 <= shard < count:
                return INVALID_SHARD
            self._identify(connection, shard, count)
        return None

    def _identify(self, connection, shard, count):
        self.identifies += 1
        self.shard_count = count
        session = self._sessions[shard] = Session(self.identifies, connection)
        servers = [s for s in self._discord.servers if s.has_bot and self.shard_of(s) == shard]
        ready = {
            "v": 10,
            "user": APP.as_user(),
            "application": {"id": str(APP.id), "flags": 0},
            "guilds": [{"id": str(server.id), "unavailable": True} for server in servers],
            "session_id": session.id,
            "resume_gateway_url": self.url,
            "shard": [shard, count],
        }
        session.dispatch("READY", orjson.dumps(ready))
        for server in servers:
            session.dispatch("GUILD_CREATE", orjson.dumps(server.as_guild()))

    def _resume(self, connection, data):
        for session in self._sessions.values():
            if session.id == data["session_id"]:
                self.resumes += 1
                session.resume(connection, data["seq"])
                return
        connection.send_op(Op.INVALID_SESSION, False)
