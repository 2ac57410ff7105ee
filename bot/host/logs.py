"""Logging that keeps tokens and members' words out of the log."""

import logging
import traceback
from typing import Any


class _Formatter(logging.Formatter):
    """Logs an exception's traceback and type, but not its message, which can quote a token."""

    def formatException(self, ei: Any) -> str:  # noqa: N802
        kind, _, frames = ei
        return f"Traceback:\n{''.join(traceback.format_tb(frames))}{getattr(kind, '__name__', '')}"


def set_up(level: int = logging.INFO) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    # Never DEBUG: at that level discord.py prints interaction tokens.
    logging.basicConfig(level=level, handlers=[handler])
    logging.getLogger("alembic").setLevel(logging.WARNING)
