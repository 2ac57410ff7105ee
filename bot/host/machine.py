"""What differs between operating systems: root certificates, open-file limits and locks."""

import errno
import hashlib
import socket
import sqlite3
import ssl
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Literal

import aiohttp
import certifi
import platformdirs

from bot.host.errors import StartupError

_WANTED_DESCRIPTORS = 10_240  # the most that every macOS allows
_SPARE_DESCRIPTORS = 64  # for the database, the log and the event loop


def connector() -> aiohttp.TCPConnector:
    """Allow as many connections as the system does, since a burst needs one for each answer."""
    return aiohttp.TCPConnector(limit=_most_connections(), ssl=trusted_roots())


def trusted_roots() -> ssl.SSLContext | Literal[True]:
    """True for the system's root certificates, or else Mozilla's, if Python finds none.

    python.org's build for macOS finds none.
    """
    paths = ssl.get_default_verify_paths()
    has_bundle = paths.cafile and Path(paths.cafile).stat().st_size
    if sys.platform == "win32" or paths.capath or has_bundle:
        return True
    return ssl.create_default_context(cafile=certifi.where())


def _most_connections() -> int:
    """Raise the limit on open files if possible, and give the number left for connections."""
    if sys.platform == "win32":
        return 0  # no limit
    import resource

    allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    if allowed == resource.RLIM_INFINITY:
        return 0
    wanted = _WANTED_DESCRIPTORS
    if ceiling != resource.RLIM_INFINITY:
        wanted = min(wanted, ceiling)
    if allowed < wanted:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, ceiling))
            allowed = wanted
    return max(allowed - _SPARE_DESCRIPTORS, allowed // 2)


@contextmanager
def instance_lock(token: str, shards: Iterable[int]) -> Iterator[None]:
    """Stop a second process on this machine from running these shards. A crash frees the lock."""
    hold = _hold_name if sys.platform == "linux" else _hold_file
    with ExitStack() as held:
        for shard in shards:
            digest = hashlib.sha256(f"{shard} {token}".encode()).hexdigest()
            if not hold(held, f"croupier-{digest[:32]}"):
                raise StartupError(
                    "Croupier is already running with this token on this machine, "
                    "perhaps as a service or in another terminal: stop that one first."
                )
        yield


def _hold_name(held: ExitStack, name: str) -> bool:
    """Bind an abstract socket, which all users see, even a service with a /tmp of its own."""
    try:
        held.enter_context(socket.socket(socket.AF_UNIX)).bind(f"\0{name}")
    except OSError as error:
        return error.errno != errno.EADDRINUSE
    return True


def _hold_file(held: ExitStack, name: str) -> bool:
    """Lock a file through SQLite, which can do that on every system."""
    try:
        folder = platformdirs.user_cache_path("croupier", appauthor=False, ensure_exists=True)
        lock = held.enter_context(closing(sqlite3.connect(folder / name, timeout=0)))
        lock.execute("BEGIN EXCLUSIVE")
    except (OSError, sqlite3.Error) as error:
        return getattr(error, "sqlite_errorcode", None) != sqlite3.SQLITE_BUSY
    return True
