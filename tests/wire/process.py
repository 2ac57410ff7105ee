"""A real bot process, connected to a loopback Discord."""

import asyncio
import contextlib
import os
import signal
import sys
import time
from pathlib import Path

import psutil

REPOSITORY = Path(__file__).resolve().parents[2]
CROUPIER = ("bot.cli:app", "run")
DOCTOR = ("bot.cli:app", "doctor")
BACKUP = ("bot.cli:app", "backup")
ERASE = ("bot.cli:app", "erase")
FLOOR = ("tests.benchmarks.floor:main",)

# Nothing else is inherited, so a developer's own token, database or proxy cannot leak in.
INHERITED = ("PATH", "LANG", "LC_ALL", "LD_LIBRARY_PATH", "TMPDIR")


def bare_environment(home):
    return {
        **{name: os.environ[name] for name in INHERITED if name in os.environ},
        "HOME": str(home),
        "PYTHONPATH": str(REPOSITORY),
        "PYTHONUNBUFFERED": "1",
    }


class BotProcess:
    """`command` is an entry point and its arguments. A setting of None is left unset.

    In an `async with` block it is started and ready, and afterwards killed. Each start is a new
    interpreter, or else a fork from the next of `fork_servers`, which is an iterator.
    """

    def __init__(self, discord, folder, command=CROUPIER, *, fork_servers=None, **settings):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.database = self.folder / "croupier.db"  # unless DATABASE_URL says otherwise
        self.settings = {
            "DISCORD_TOKEN": discord.token,
            "DATABASE_URL": f"sqlite:///{self.database}",
            **settings,
        }
        self.command = command
        self.started_at = None  # by time.perf_counter
        self._discord = discord
        self._fork_servers = fork_servers
        self._log = self.folder / "bot.log"
        self._process = None

    async def __aenter__(self):
        return await self.start()

    async def __aexit__(self, *_):
        await self.kill()

    @property
    def running(self):
        return self._process is not None and self._process.returncode is None

    @property
    def pid(self):
        return self._process.pid

    @property
    def log(self):
        """Its standard output and error, over all restarts."""
        return self._log.read_text(errors="replace")

    @property
    def cpu_seconds(self):
        """User and system time of all its threads, since its latest start."""
        times = psutil.Process(self.pid).cpu_times()
        return times.user + times.system

    @property
    def resident_bytes(self):
        return psutil.Process(self.pid).memory_info().rss

    async def spawn(self):
        """Start it without waiting for anything."""
        assert not self.running, "the process is already running"
        self._identifies_before = self._discord.gateway.identifies
        self.started_at = time.perf_counter()
        arguments = (self._discord.url, *self.command)
        if self._fork_servers:
            self._process = await next(self._fork_servers).fork(
                arguments, self.folder, self._environment(), self._log
            )
            return self
        with self._log.open("ab") as log:
            self._process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", "tests.wire.launcher", *arguments),
                cwd=self.folder,
                env=self._environment(),
                stdin=asyncio.subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        return self

    async def start(self, seconds=60):
        """Start it, and wait until its shards are connected and commands are registered."""
        await self.spawn()
        give_up_at = time.perf_counter() + seconds
        while not self._is_ready():
            if not self.running or time.perf_counter() > give_up_at:
                status = await self.kill()
                raise RuntimeError(f"The bot never got ready (status {status}):\n{self.log}")
            await asyncio.sleep(0.005)
        return self

    async def wait(self, seconds=60):
        """Its exit status, once it ends."""
        return await asyncio.wait_for(self._process.wait(), seconds)

    async def run(self, seconds=60):
        """Run a command that ends by itself, and return its exit status."""
        await self.spawn()
        try:
            return await self.wait(seconds)
        finally:
            await self.kill()

    async def kill(self):
        return await self._end(signal.SIGKILL)

    async def terminate(self):
        return await self._end(signal.SIGTERM)

    async def restart(self):
        """kill -9 it if it runs, then start it again on the same data."""
        await self.kill()
        return await self.start()

    async def _end(self, signal_number):
        if self._process is None:
            return None
        if self.running:
            with contextlib.suppress(ProcessLookupError):
                self._process.send_signal(signal_number)
        return await self.wait()

    def _is_ready(self):
        # Not on_ready, which comes 2 s later: interactions are served from READY on.
        listed = self.settings.get("SHARD_IDS")
        shards = None if listed is None else [int(shard) for shard in str(listed).split(",")]
        connected = self._discord.gateway.connected(shards, self._identifies_before)
        return connected and self._discord.application.commands

    def _environment(self):
        return {
            **bare_environment(self.folder),
            **{name: str(value) for name, value in self.settings.items() if value is not None},
        }
