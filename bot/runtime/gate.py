"""Turning away repeated interactions, and members who press faster than a person can."""

from cachetools import FIFOCache, LRUCache

BURST = 60
PER_SECOND = 5
_REMEMBERED = 10_000


class Gate:
    def __init__(self) -> None:
        self._seen = FIFOCache[int, None](_REMEMBERED)
        # A token bucket for each member, stored as the time at which it will be full again.
        self._full_at = LRUCache[int, float](_REMEMBERED)

    def is_repeat(self, interaction_id: int) -> bool:
        """The gateway can send an event again, after a reconnect for example."""
        is_known = interaction_id in self._seen
        self._seen[interaction_id] = None
        return is_known

    def allows(self, member_id: int, now: float) -> bool:
        full_at = max(self._full_at.get(member_id, now), now) + 1 / PER_SECOND
        if round((full_at - now) * PER_SECOND, 3) > BURST:
            return False
        self._full_at[member_id] = full_at
        return True
