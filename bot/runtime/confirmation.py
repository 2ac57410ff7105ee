"""Confirming an irreversible action by typing a word, which a double tap cannot do."""

import unicodedata
from dataclasses import dataclass

from bot.runtime.request import Request
from bot.ui.screen import Field, Form
from core.errors import refusal
from core.language import ENGLISH, language_for
from core.messages import Listed, Message, say, say_as

DELETE = say_as("a word to type", "delete")


@dataclass(frozen=True)
class Confirmation:
    title: Message
    word: Message
    action: str  # the action that handles the form, which must call `require`

    def form(self, warning: Message | Listed, arg: str = "") -> Form:
        box = Field("confirmation", say('Type "{word}" to confirm', word=self.word), longest=20)
        return Form(self.title, self.action, [box], arg, note=warning)

    def require(self, request: Request) -> None:
        """Refuse unless the word was typed. English counts too: a keyboard may lack letters."""
        words = {_letters(one.text(self.word)) for one in (language_for(request.locale), ENGLISH)}
        if _letters(request.typed("confirmation")) not in words:
            raise refusal(
                'Nothing was changed. To go ahead, press the button again and type "{word}".',
                word=self.word,
            )


def _letters(word: str) -> str:
    """Strip case, accents, spaces and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", word.casefold())))
