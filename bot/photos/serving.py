"""The photo worker's own process. `worker.py` starts it, with its idle time and its patience."""

import faulthandler
import os
import pickle
import sys
import threading
import time
from contextlib import suppress

from bot.photos import Sighting, pipes
from core.errors import RuleError

_NICENESS = 10


def serve(idle_seconds: float, patience_seconds: float) -> None:
    # Replies get a pipe to themselves, so that nothing a library prints can garble one.
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    if sys.platform != "win32":
        import resource

        os.nice(_NICENESS)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # A crash dump would hold the photo.
        threading.Thread(target=_end_with_parent, args=[os.getppid()], daemon=True).start()
    with suppress(EOFError, BrokenPipeError):
        while True:
            _end_in(idle_seconds)
            photo = pipes.receive(sys.stdin.buffer)
            _end_in(patience_seconds)
            pipes.send(replies, b"")  # Says that the photo has arrived.
            pipes.send(replies, pickle.dumps(_answer(photo)))
            del photo


def _answer(photo: bytes) -> Sighting | RuleError:
    from bot.photos.counter import count  # Slow, so it waits until the priority is low.

    try:
        return count(photo)
    except RuleError as refusal:
        return refusal


def _end_in(seconds: float) -> None:
    """Replace the last deadline. This timer fires even while a decoder holds up the interpreter."""
    faulthandler.dump_traceback_later(seconds, exit=True)


def _end_with_parent(parent: int) -> None:
    """A waiting worker sees its pipe close when the bot is killed, but a busy one would not."""
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(0)


if __name__ == "__main__":
    serve(*map(float, sys.argv[1:]))
