"""Detecting double taps. Each member's last tap is stored with the game, to survive a restart."""

import json
from typing import NamedTuple

from bot.runtime.request import Request
from core.errors import RuleError
from core.messages import say

DOUBLE_TAP_MS = 500
_KEPT_MS = 5000  # Longer than the three seconds in which Discord wants any press answered.
_STEPS = 10**9  # as many as a custom id has room for


class DoubleTapError(RuleError):
    def __init__(self) -> None:
        super().__init__(say("That was a double tap, so only the first tap counted."))


class Tap(NamedTuple):
    id: int  # The interaction's id, whose upper bits are its time in milliseconds.
    message_id: int

    def ms_from(self, request: Request) -> int:
        return abs((self.id >> 22) - (request.id >> 22))


def previous_if_double(last_moves: str, request: Request) -> Tap | None:
    """Return the member's previous tap, if this press is the second of a double tap."""
    tap = _read(last_moves).get(str(request.member.id)) if request.message_id else None
    is_double = tap and tap.id != request.id and tap.ms_from(request) <= DOUBLE_TAP_MS
    return tap if is_double else None


def refuse_second(last_moves: str, request: Request) -> None:
    if previous_if_double(last_moves, request):
        raise DoubleTapError


def with_tap(last_moves: str, request: Request) -> str:
    """Return `last_moves` with this press added, and old taps dropped."""
    if not request.message_id:
        return last_moves
    kept = {who: tap for who, tap in _read(last_moves).items() if tap.ms_from(request) < _KEPT_MS}
    return json.dumps(kept | {str(request.member.id): Tap(request.id, request.message_id)})


def step_of(request: Request) -> int:
    """Return this press's time as a step, for the next buttons of a screen with no stored game."""
    return (request.id >> 22) % _STEPS


def require_pause(request: Request) -> None:
    """Refuse a double tap on a button whose step came from `step_of`."""
    before = request.address.step
    if before and (step_of(request) - before) % _STEPS <= DOUBLE_TAP_MS:
        raise DoubleTapError


def _read(last_moves: str) -> dict[str, Tap]:
    return {who: Tap(*tap) for who, tap in json.loads(last_moves).items()}
