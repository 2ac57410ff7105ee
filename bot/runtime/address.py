"""Custom ids. A button names its feature, its game and the step that its screen showed."""

import re
from typing import NamedTuple

from core.errors import RuleError
from core.messages import say

_FORMAT = "1"
NAME = re.compile(r"[\w-]+")  # of a feature or an action
_CUSTOM_ID = re.compile(
    rf"{_FORMAT}:([\w-]+):([\w-]+):([0-9]{{1,19}}):([0-9]{{1,9}}):(.*)", re.DOTALL
)
_RENAMED = {"table": "tournament"}  # Messages from before format 4 have the old name.
_OPENING = re.compile(r"~[0-9a-f]+$")


class UnknownButtonError(RuleError):
    def __init__(self) -> None:
        super().__init__(
            say("I do not know that button. Use /help to find its command, and run it anew.")
        )


class Address(NamedTuple):
    feature: str
    game: int = 0
    step: int = 0

    def custom_id(self, action: str, arg: str) -> str:
        return f"{_FORMAT}:{self.feature}:{action}:{self.game}:{self.step}:{arg}"


def for_opening(arg: str, interaction_id: int) -> str:
    """A phone shows the values that it first saw under a form's id, so no id is used twice."""
    return f"{arg}~{interaction_id:x}"


def parse(custom_id: str, *, is_form: bool = False) -> tuple[Address, str, str]:
    """The address, the action and its argument."""
    found = _CUSTOM_ID.fullmatch(custom_id)
    if not found or int(found[3]) >= 1 << 63:
        raise UnknownButtonError
    feature, action, game, step, arg = found.groups()
    address = Address(_RENAMED.get(feature, feature), int(game), int(step))
    return address, action, _OPENING.sub("", arg) if is_form else arg
