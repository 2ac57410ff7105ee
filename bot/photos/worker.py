"""Counting photos in another process, so that the bot stays small and a bad picture harms nothing.

The process starts on the first photo, and ends itself when it has been idle for a while.
"""

import asyncio
import os
import pickle
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from bot.photos import Sighting, check_size
from bot.photos.serving import PIPE_ERRORS, send
from core.errors import RuleError
from core.messages import say

# Only what Python and its libraries need to start. The bot's environment holds its token.
_INHERITED = ("PATH", "SYSTEMROOT", "HOME", "PYTHONHOME", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH")
_ONE_THREAD = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")
_FAILED = say("Reading that photo failed. Send it again, or send a smaller copy.")


class Worker:
    """The bot's handle on the process. Only one thread may use it at a time."""

    def __init__(self, idle_seconds: float = 60, timeout_seconds: float = 60) -> None:
        self._idle_seconds = idle_seconds
        self._timeout_seconds = timeout_seconds
        self._process: subprocess.Popen[bytes] | None = None

    def count(self, data: bytes) -> Sighting:
        """Block until the process answers, dies or runs out of time."""
        check_size(len(data))
        try:
            answer = self._process and self._ask(self._process, data)
            # If the last process ended while it was idle, start another.
            answer = answer or self._ask(self._start(), data)
        except PIPE_ERRORS:
            answer = None
        if isinstance(answer, Sighting):
            return answer
        if answer is None:
            self.stop()
        raise answer or RuleError(_FAILED)

    def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()
            process.wait()
            for pipe in filter(None, (process.stdin, process.stdout)):
                with suppress(OSError):
                    pipe.close()

    def _ask(self, process: subprocess.Popen[bytes], data: bytes) -> Sighting | RuleError | None:
        """Return the process's answer, or None if it ended before it received the photo."""
        assert process.stdin
        assert process.stdout
        deadline = threading.Timer(self._timeout_seconds, process.kill)
        deadline.daemon = True
        deadline.start()
        try:
            try:
                send(process.stdin, data)
                pickle.load(process.stdout)  # The receipt.
            except PIPE_ERRORS:
                return None
            answer: Sighting | RuleError = pickle.load(process.stdout)
            return answer
        finally:
            deadline.cancel()

    def _start(self) -> subprocess.Popen[bytes]:
        self.stop()
        environment = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        environment |= dict.fromkeys(_ONE_THREAD, "1")
        environment["PYTHONPATH"] = os.pathsep.join(sys.path)
        seconds = map(str, (self._idle_seconds, self._timeout_seconds))
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "bot.photos.serving", *seconds],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=environment,
            # For Windows. Elsewhere, the worker lowers its own priority.
            creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
        )
        # Without this, a process that ended itself would remain as a zombie.
        threading.Thread(target=self._process.wait, daemon=True).start()
        return self._process


_worker = Worker()
# Photos queue for one thread of their own, so they cannot use up asyncio's default threads.
_executor = ThreadPoolExecutor(1, "photos")


async def count_in_worker(data: bytes) -> Sighting:
    """Run `counter.count` in the worker. Raise `RuleError` also if the worker dies or hangs."""
    return await asyncio.get_running_loop().run_in_executor(_executor, _worker.count, data)
