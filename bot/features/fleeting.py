"""An expiring, in-memory cache for members' files and text, which must never be stored."""

import asyncio
from collections.abc import Callable, Hashable
from threading import Lock
from typing import Generic, TypeVar

from cachetools import FIFOCache

T = TypeVar("T")

MINUTES = 30


class Fleeting(Generic[T]):
    """Drops a value after `MINUTES`, or sooner if the sizes add up to more than `room`."""

    def __init__(self, room: int, size_of: Callable[[T], int]) -> None:
        self._values: FIFOCache[Hashable, T] = FIFOCache(room, lambda one: min(size_of(one), room))
        self._lock = Lock()  # Moves run in the database's threads.

    def keep(self, key: Hashable, value: T) -> None:
        self.change(key, value)
        asyncio.get_running_loop().call_later(MINUTES * 60, self.forget, key)

    def change(self, key: Hashable, value: T) -> None:
        """Replace a value without restarting its timer. Unlike `keep`, it works in any thread."""
        with self._lock:
            self._values[key] = value

    def get(self, key: Hashable) -> T | None:
        with self._lock:
            return self._values.get(key)

    def forget(self, key: Hashable) -> None:
        with self._lock:
            self._values.pop(key, None)
