"""A queue for uploads, since a burst of pictures can saturate the host's link past a deadline.

It allows only as many bytes in flight as the link has been seen to carry with a short delay. Other
uploads wait here, so that small requests, such as deferring an interaction, still get through.
"""

import asyncio
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from time import monotonic

_SHORT_DELAY = 0.6  # seconds, beyond those that Discord usually takes
_LEAST_CAPACITY = 128 * 1024  # which takes 0.5 s at 2 Mbit/s
# An upload is stuck, and stops counting, after these seconds plus its time at this rate in bytes/s.
_STUCK_AFTER, _SLOWEST_RATE = 3.0, 32 * 1024


@dataclass
class _Upload:
    size: int
    turn: asyncio.Future[None]
    began_at: float = 0
    sent_before: int = 0
    crowdings_before: int = 0
    timer: asyncio.TimerHandle | None = None  # set while it counts as in flight


class Uplink:
    def __init__(self) -> None:
        self._capacity: float = _LEAST_CAPACITY
        self._usual_seconds: float | None = None  # that Discord takes when the link is quiet
        self._in_flight = self._sent = 0  # bytes
        self._crowdings = 0  # how many uploads have started on a link that was not quiet
        self._urgent: deque[_Upload] = deque()
        self._patient: deque[_Upload] = deque()

    def is_quick(self, size: int) -> bool:
        """Decide whether this many bytes can be sent within a deadline, once it is their turn."""
        return size <= self._capacity

    @contextmanager
    def turn(self, size: int, *, can_wait: bool = False) -> Iterator[asyncio.Future[None]]:
        """Queue an upload. Yield a future that is done when it may start. Exit to release it."""
        upload = _Upload(size, asyncio.get_running_loop().create_future())
        (self._patient if can_wait else self._urgent).append(upload)
        self._start_waiting_uploads()
        try:
            yield upload.turn
            self._learn_from(upload)
        finally:
            upload.turn.cancel()
            self._release(upload)

    def _start_waiting_uploads(self) -> None:
        while waiting := self._urgent or self._patient:
            upload = waiting[0]
            if not upload.turn.cancelled():
                if self._in_flight and self._in_flight + upload.size > self._capacity:
                    return
                self._in_flight += upload.size
                upload.began_at, upload.sent_before = monotonic(), self._sent
                upload.crowdings_before = self._crowdings
                self._crowdings += self._in_flight > _LEAST_CAPACITY
                seconds = _STUCK_AFTER + upload.size / _SLOWEST_RATE
                upload.timer = upload.turn.get_loop().call_later(seconds, self._release, upload)
                upload.turn.set_result(None)
            waiting.popleft()

    def _release(self, upload: _Upload) -> None:
        if upload.timer:
            upload.timer.cancel()
            upload.timer, self._in_flight = None, self._in_flight - upload.size
        self._start_waiting_uploads()

    def _learn_from(self, upload: _Upload) -> None:
        """Update the capacity. A quick upload can only raise it, and a slow one can lower it."""
        self._sent += upload.size
        seconds = max(monotonic() - upload.began_at, 0.001)
        if upload.crowdings_before == self._crowdings:
            # It falls at once and rises slowly, since only the quickest met no queue on the link.
            usual = self._usual_seconds or seconds
            self._usual_seconds = min(seconds, usual + (seconds - usual) / 4)
        tolerable = (self._usual_seconds or 0) + _SHORT_DELAY
        carried = (self._sent - upload.sent_before) / seconds * tolerable
        self._capacity = max(carried, self._capacity if seconds < tolerable else _LEAST_CAPACITY)
