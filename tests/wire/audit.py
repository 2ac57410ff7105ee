"""Everything the bot sent that the real Discord would not have taken."""

import orjson

from tests.limits import broken_limits
from tests.wire import schema


class Audit:
    def __init__(self, discord):
        self.bodies = []  # (kind, JSON bytes) of every request, refused ones included
        self.problems = []
        self._discord = discord

    def record(self, kind, body):
        if self._discord.record:
            self.bodies.append((kind, orjson.dumps(body)))

    def check_limits(self, payload, files=None):
        """The limits broken, which are also remembered: a bot may well swallow the 400."""
        broken = broken_limits(payload, files) if self._discord.record else []
        self.problems += broken
        return broken

    def findings(self):
        """The problems so far, and the bodies' schema errors where the schema is at hand."""
        found = list(self.problems)
        if schema.SPEC.exists():
            for kind, body in dict.fromkeys(self.bodies):
                found += schema.schema_errors(kind, orjson.loads(body))
        return found

    def clear(self):
        """Forget it all, for a test that misbehaves on purpose."""
        self.bodies.clear()
        self.problems.clear()
