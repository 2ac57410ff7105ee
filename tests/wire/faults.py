"""What can go wrong with an interaction, by name or by seeded chance."""

import random
from enum import Enum, auto


class Fault(Enum):
    # Each of these strikes one request: the bot's next for that interaction.
    DROP_BEFORE = auto()  # The connection is cut, and the reply is lost.
    DROP_AFTER = auto()  # The reply is shown, but the bot sees only a cut connection.
    RATE_LIMIT = auto()
    SERVER_ERROR = auto()
    DELAY = auto()  # The reply is accepted in time but shown late, so others can overtake it.
    REFUSE_PICTURE = auto()  # 400 for the next request that uploads a picture.
    FAILED_DOWNLOAD = auto()
    SLOW_DOWNLOAD = auto()

    DUPLICATE = auto()  # The event is delivered twice at once.
    REPLAY = auto()  # The event is delivered again later.
    EXPIRE_TOKEN = auto()  # The callback works, but no edit or follow-up does.
    DELETE_MESSAGE = auto()  # The pressed message is gone before the reply arrives.


class Rarity(Enum):
    """Faults that a test asks for by name, and that a chaos run does not draw."""

    AUTOMOD = auto()  # 400 for every request that has components.
    TWIN = auto()  # Another process with the same token has answered first.
    ERROR_AFTER = auto()  # The reply is shown, but the bot gets a 500.


class Faults:
    """How long the slow faults last, in seconds, and how often each strikes unasked."""

    def __init__(self):
        self.delay = 0.3
        self.upload = 0  # what every request with a file takes
        self.retry_after = 0.1
        self.replay_after = 0.5
        self.slow_download = 4.0
        self.at_random({})

    def at_random(self, chances, seed=0):
        """Give every later interaction each fault with its chance, such as `{Fault.DELAY: 0.1}`."""
        self._chances = dict(chances)
        self._random = random.Random(seed)

    def draw(self):
        # Drawn as an interaction is fired, so that the bot's timing cannot change the sequence.
        return [fault for fault, chance in self._chances.items() if self._random.random() < chance]
