"""Logging that cannot leak."""

import logging
import traceback
from typing import Any


class Discreet(logging.Formatter):
    """Shows where an exception arose and its type. Its message can quote a token or an answer."""

    def formatException(self, ei: Any) -> str:  # noqa: N802
        kind, _, frames = ei
        return f"Traceback:\n{''.join(traceback.format_tb(frames))}{getattr(kind, '__name__', '')}"


def set_up(level: int = logging.INFO) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Discreet("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    # Never DEBUG: at that level discord.py prints interaction tokens.
    logging.basicConfig(level=level, handlers=[handler])
    logging.getLogger("alembic").setLevel(logging.WARNING)
