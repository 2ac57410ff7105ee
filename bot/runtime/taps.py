"""Double taps. A game keeps its members' last taps, so that no restart comes between two."""

import json
from typing import NamedTuple

from bot.runtime.request import Request
from core.errors import RuleError
from core.messages import say

DOUBLE_TAP_MS = 500
_KEPT_MS = 5000  # A second tap is handled within Discord's three seconds, or never.
_STEPS = 10**9  # as many as a custom id has room for


class DoubleTapError(RuleError):
    def __init__(self) -> None:
        super().__init__(say("That was a double tap, so only the first tap counted."))


class Tap(NamedTuple):
    id: int  # the interaction's, which holds Discord's time of it
    message_id: int

    def ms_from(self, request: Request) -> int:
        return abs((self.id >> 22) - (request.id >> 22))


def first_of_two(last_moves: str, request: Request) -> Tap | None:
    """The member's move of which this press is only an echo, if there is one."""
    tap = _read(last_moves).get(str(request.member.id)) if request.message_id else None
    is_double = tap and tap.id != request.id and tap.ms_from(request) <= DOUBLE_TAP_MS
    return tap if is_double else None


def refuse_second(last_moves: str, request: Request) -> None:
    if first_of_two(last_moves, request):
        raise DoubleTapError


def noting(last_moves: str, request: Request) -> str:
    if not request.message_id:
        return last_moves
    kept = {who: tap for who, tap in _read(last_moves).items() if tap.ms_from(request) < _KEPT_MS}
    return json.dumps(kept | {str(request.member.id): Tap(request.id, request.message_id)})


def step_of(request: Request) -> int:
    """For the buttons of a screen that no stored game is behind: the time of the press before."""
    return (request.id >> 22) % _STEPS


def require_pause(request: Request) -> None:
    """Refuse a double tap on a button that carries `step_of`."""
    before = request.address.step
    if before and (step_of(request) - before) % _STEPS <= DOUBLE_TAP_MS:
        raise DoubleTapError


def _read(last_moves: str) -> dict[str, Tap]:
    return {who: Tap(*tap) for who, tap in json.loads(last_moves).items()}
