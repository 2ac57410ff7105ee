"""Bot processes that are forked from one that has already done their imports.

Importing takes most of a second, which is longer than most tests then need the bot for.
"""

import asyncio
import gc
import importlib
import json
import os
import signal
import socket
import subprocess
import sys

from bot.art import pictures
from core.cards import STANDARD_DECK
from tests.wire import launcher
from tests.wire.process import bare_environment

# None of these may start a thread or read a setting when it is imported.
PRELOADED = (
    "bot.cli",
    "bot.service.run",
    "bot.service.admin",
    "bot.service.doctor",
    "core.reading.reader",
    "sqlalchemy.dialects.sqlite",
    "sqlalchemy.dialects.postgresql",
    "psycopg",
)


class ForkServer:
    """A process that does nothing but fork. It ends when it is closed, or when the tests die."""

    def __init__(self, folder):
        self._requests, theirs = socket.socketpair()
        with theirs:
            command = [sys.executable, "-m", __name__]
            self._process = subprocess.Popen(
                command, stdin=theirs, cwd=folder, env=bare_environment(folder)
            )

    def close(self):
        self._requests.close()
        self._process.wait()

    async def fork(self, arguments, folder, environment, log):
        """Run the launcher with these arguments, and add its output to the file `log`."""
        ours, theirs = socket.socketpair()
        with theirs:
            socket.send_fds(self._requests, [b"."], [theirs.fileno()])
        reader, writer = await asyncio.open_connection(sock=ours)
        writer.write(json.dumps([arguments, str(folder), environment, str(log)]).encode() + b"\n")
        return ForkedProcess(int(await reader.readline()), reader, writer)


class ForkedProcess:
    """As much of `asyncio.subprocess.Process` as a `BotProcess` uses."""

    def __init__(self, pid, reader, writer):
        self.pid, self.returncode = pid, None
        self._ended = asyncio.create_task(self._read_status(reader, writer))

    def send_signal(self, number):
        os.kill(self.pid, number)

    async def wait(self):
        await asyncio.shield(self._ended)
        return self.returncode

    async def _read_status(self, reader, writer):
        self.returncode = int(await reader.readline())
        writer.close()


def warm_up():
    for module in PRELOADED:
        importlib.import_module(module)
    # This fills the cache of sprites with the cards that most pictures show.
    pictures.deck(STANDARD_DECK)
    pictures.hands([[card] for card in STANDARD_DECK])
    gc.freeze()


def serve():
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # which leaves no zombies
    requests = socket.socket(fileno=os.dup(0))
    while received := socket.recv_fds(requests, 1, 1)[1]:
        if os.fork() == 0:
            requests.close()
            run_and_report(socket.socket(fileno=received[0]))
        os.close(received[0])


def run_and_report(test):
    """Fork the bot, and tell the test its pid and then its exit status, as only a parent can.

    Neither process returns. The bot's leaves by `sys.exit`, as it does for a host.
    """
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    with test.makefile() as lines:
        arguments, folder, environment, log = json.loads(lines.readline())
    output = os.open(log, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o666)
    if pid := os.fork():
        test.sendall(b"%d\n" % pid)
        test.sendall(b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
        os._exit(0)

    test.close()
    nothing = os.open(os.devnull, os.O_RDONLY)
    for standard, descriptor in enumerate((nothing, output, output)):
        os.dup2(descriptor, standard)
    os.close(nothing)
    os.close(output)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv[1:] = arguments
    launcher.main()


if __name__ == "__main__":
    warm_up()
    serve()
