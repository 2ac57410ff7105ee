"""What computer players are called."""

from functools import cache

from core.language import language_for, locales
from core.members import look_of
from core.messages import Message, say

CROUPIER = say("Croupier")
_MOST_SEATS = 7


def computer_name(seat: int) -> Message:
    return say("Computer {number}", number=seat + 1)


@cache
def house_names() -> frozenset[str]:
    """In every language, since the members at one table can each read another."""
    names = [CROUPIER, *map(computer_name, range(_MOST_SEATS))]
    return frozenset(look_of(language_for(one).text(name)) for one in locales() for name in names)
