"""Discord's time, which a bot reads from the ids that it is sent."""

import time
from datetime import UTC, datetime

DISCORD_EPOCH_MS = 1_420_070_400_000
PAUSE = 0.6  # between two presses that are no double tap


class Clock:
    """The real clock plus an offset, in seconds."""

    def __init__(self):
        self.offset = 0.0
        self._serial = 0
        self._last_press = {}

    def now(self):
        return time.time() + self.offset

    def advance(self, delta):
        self.offset += delta.total_seconds()

    def set(self, moment):
        self.offset = moment.timestamp() - time.time()
        self._last_press.clear()

    def press(self, member, after=None):
        """The id of a press, for which time leaps to a pause after the member's last one.

        With `after`, it is that many seconds after their last one, however long ago that was.
        """
        last = self._last_press.get(member, 0)
        if after is None:
            self.offset += max(last + PAUSE - self.now(), 0)
        self._last_press[member] = self.now() if after is None else last + after
        return self.snowflake(self._last_press[member])

    def snowflake(self, moment=None):
        # The serial keeps ids distinct within a millisecond, and after the clock is set back.
        self._serial = (self._serial + 1) % (1 << 22)
        return (int((moment or self.now()) * 1000) - DISCORD_EPOCH_MS) << 22 | self._serial


def seconds_of(snowflake):
    return ((snowflake >> 22) + DISCORD_EPOCH_MS) / 1000


def timestamp_of(snowflake):
    return datetime.fromtimestamp(seconds_of(snowflake), UTC).isoformat()
