"""What cannot be undone is confirmed by typing a word, which no second tap can do."""

from dataclasses import dataclass

from bot.runtime.request import Request
from bot.ui.screen import Field, Form
from core.errors import RuleError


@dataclass(frozen=True)
class Confirmation:
    title: str
    word: str
    action: str  # the one that the form leads to, which must call `require`

    def form(self, warning: str, arg: str = "") -> Form:
        box = Field("confirmation", f'Type "{self.word}" to confirm', longest=20)
        return Form(self.title, self.action, [box], arg, note=warning)

    def require(self, request: Request) -> None:
        if request.typed("confirmation").strip(' ."“”').casefold() != self.word:
            raise RuleError(
                f'Nothing was changed. To go ahead, press the button again and type "{self.word}".'
            )
