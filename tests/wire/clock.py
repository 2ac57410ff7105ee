"""Discord's time, which a bot reads from the ids that it is sent."""

import time
from datetime import UTC, datetime

DISCORD_EPOCH_MS = 1_420_070_400_000


class Clock:
    """The real clock plus an offset, in seconds."""

    def __init__(self):
        self.offset = 0.0
        self._serial = 0

    def now(self):
        return time.time() + self.offset

    def advance(self, delta):
        self.offset += delta.total_seconds()

    def set(self, moment):
        self.offset = moment.timestamp() - time.time()

    def snowflake(self):
        # The serial keeps ids distinct within a millisecond, and after the clock is set back.
        self._serial = (self._serial + 1) % (1 << 22)
        return (int(self.now() * 1000) - DISCORD_EPOCH_MS) << 22 | self._serial


def seconds_of(snowflake):
    return ((snowflake >> 22) + DISCORD_EPOCH_MS) / 1000


def timestamp_of(snowflake):
    return datetime.fromtimestamp(seconds_of(snowflake), UTC).isoformat()
