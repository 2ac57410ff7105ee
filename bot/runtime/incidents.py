"""Logging and counting the requests that Discord refuses."""

import logging
import time
from collections.abc import Callable, Iterator

import discord

_TWIN_REMEMBERED = 600  # seconds

log = logging.getLogger(__name__)


class Incidents:
    def __init__(self) -> None:
        self.count_refusal: Callable[[str, int, int], None] = lambda feature, status, code: None
        self._twin_until = 0.0

    @property
    def has_twin(self) -> bool:
        """Whether another process with this bot's token has recently answered first."""
        return time.monotonic() < self._twin_until

    def refused(self, feature: str, error: discord.HTTPException) -> None:
        # Discord's messages can quote what a member wrote, so only its paths and codes are logged.
        fields = ", ".join(_faulty_fields(getattr(error, "_errors", None)))
        cause = f"status {error.status}, code {error.code}" + (fields and f", at {fields}")
        log.warning("Discord refused an answer of %s: %s", feature, cause)
        self.count_refusal(feature, error.status, error.code)

    def note_twin(self) -> None:
        if not self.has_twin:
            log.error(
                "Another process answered first with this bot's token, so members see games that "
                "this one does not have. Stop the other one, or reset the token to shut it out."
            )
        self._twin_until = time.monotonic() + _TWIN_REMEMBERED


def _faulty_fields(errors: object, path: tuple[str, ...] = ()) -> Iterator[str]:
    if not isinstance(errors, dict):
        return
    for key, inner in errors.items():
        if key == "_errors":
            yield from (f"{'.'.join(path) or 'the body'} ({one.get('code')})" for one in inner)
        else:
            yield from _faulty_fields(inner, (*path, key))
