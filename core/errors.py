"""The one error that a player is meant to read."""

from core.language import ENGLISH
from core.messages import Message


class RuleError(Exception):
    """A move or an input that the rules refuse. Its lines name the cause and say what to do.

    A plain string is only for the command line, which is not translated.
    """

    def __init__(self, *lines: Message | str) -> None:
        super().__init__(*lines)
        self.lines = lines

    def __str__(self) -> str:
        return "\n".join(map(ENGLISH.text, self.lines))


def refusal(template: str, /, **values: object) -> RuleError:
    """The error with one message, which is written as for `say`."""
    return RuleError(Message(template, values))
