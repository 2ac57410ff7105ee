"""The photo worker's process, which `worker.py` starts.

It reads pickled photos from stdin. For each it writes two pickles: a receipt, and then the answer.
"""

import faulthandler
import os
import pickle
import sys
import threading
import time
from contextlib import suppress
from typing import IO

from bot.photos import Sighting
from core.errors import RuleError

# What reading or writing raises once the other process has ended.
PIPE_ERRORS = (OSError, EOFError, pickle.UnpicklingError)
_NICENESS = 10


def send(pipe: IO[bytes], value: object) -> None:
    pickle.dump(value, pipe)
    pipe.flush()


def serve(idle_seconds: float, timeout_seconds: float) -> None:
    # Replies get a pipe to themselves, so that nothing a library prints can garble one.
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    if sys.platform != "win32":
        import resource

        os.nice(_NICENESS)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # A crash dump would hold the photo.
        threading.Thread(target=_exit_with_parent, args=[os.getppid()], daemon=True).start()
    with suppress(*PIPE_ERRORS):
        while True:
            _exit_after(idle_seconds)
            photo = pickle.load(sys.stdin.buffer)
            _exit_after(timeout_seconds)
            send(replies, "received")
            send(replies, _answer(photo))
            del photo


def _answer(photo: bytes) -> Sighting | RuleError:
    from bot.photos.counter import count  # Slow, so imported once the priority is low.

    try:
        return count(photo)
    except RuleError as error:
        return error


def _exit_after(seconds: float) -> None:
    """Replace the previous deadline. This timer fires even while a decoder holds the GIL."""
    faulthandler.dump_traceback_later(seconds, exit=True)


def _exit_with_parent(parent: int) -> None:
    """A waiting worker sees its pipe close when the bot is killed, but a busy one would not."""
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(0)


if __name__ == "__main__":
    serve(*map(float, sys.argv[1:]))
