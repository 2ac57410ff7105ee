"""Discord's limits on edits and follow-ups, as its users have measured them. Real seconds."""

import time
from collections import defaultdict, deque

from tests.wire.rest import RefusalError


class Window:
    """So many requests in so many seconds, for each key."""

    def __init__(self, requests, seconds):
        self._requests, self._seconds = requests, seconds
        self._made = defaultdict(deque)

    def count(self, key):
        """Count a request and return its response's headers, or refuse it."""
        made, now = self._made[key], time.monotonic()
        while made and now - made[0] >= self._seconds:
            made.popleft()
        wait = self._seconds - (now - made[0] if made else 0)
        if len(made) >= self._requests:
            details = {"retry_after": wait, "global": False}
            raise RefusalError(429, 0, "You are being rate limited.", **details)
        made.append(now)
        return {
            "X-RateLimit-Remaining": str(self._requests - len(made)),
            "X-RateLimit-Reset-After": f"{wait:.3f}",
        }


class RateLimits:
    """Off until a test sets `are_on`, since most tests play far faster than people do."""

    def __init__(self):
        self.are_on = False
        self.by_token = Window(5, 2)
        self.by_channel = Window(30, 60)  # of follow-ups, private ones included

    def count(self, interaction, kind):
        if not self.are_on or kind == "callback":
            return {}
        if kind == "follow-up":
            self.by_channel.count(interaction.place)
        return self.by_token.count(interaction.token)
