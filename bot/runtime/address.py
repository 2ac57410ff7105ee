"""Custom ids. A button names its feature, its game and the step that its screen showed."""

import re
from typing import NamedTuple

from core.errors import RuleError

_FORMAT = "1"
_CUSTOM_ID = re.compile(rf"{_FORMAT}:([a-z]+):([a-z-]+):([0-9]{{1,19}}):([0-9]{{1,9}}):([ -~]*)")
_OPENING = "~"


class UnknownButtonError(RuleError):
    def __init__(self) -> None:
        super().__init__(
            "I do not know that button. Use /help to find its command, and run it anew."
        )


class Address(NamedTuple):
    feature: str
    game: int = 0
    step: int = 0

    def custom_id(self, action: str, arg: str) -> str:
        return f"{_FORMAT}:{self.feature}:{action}:{self.game}:{self.step}:{arg}"


def for_opening(arg: str, interaction_id: int) -> str:
    """A phone shows the values that it first saw under a form's id, so no id is used twice."""
    return f"{arg}{_OPENING}{interaction_id:x}"


def parse(custom_id: str) -> tuple[Address, str, str]:
    """The address, the action and its argument."""
    found = _CUSTOM_ID.fullmatch(custom_id)
    if not found or int(found[3]) >= 1 << 63:
        raise UnknownButtonError
    feature, action, game, step, arg = found.groups()
    return Address(feature, int(game), int(step)), action, arg.partition(_OPENING)[0]
