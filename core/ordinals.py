"""Ordinal numbers, as messages."""

from functools import lru_cache

from core.messages import Message, say_as


@lru_cache(maxsize=256)
def ordinal(number: int) -> Message:
    """gettext has no ordinal rules, so translators get English's four endings, and 1st apart.

    >>> from core.language import ENGLISH
    >>> [ENGLISH.text(ordinal(number)) for number in (1, 2, 3, 4, 11, 12, 13, 21, 112, 1002)]
    ['1st', '2nd', '3rd', '4th', '11th', '12th', '13th', '21st', '112th', '1,002nd']
    """
    from babel import Locale  # It is slow to load.

    match Locale("en").ordinal_form(number):
        case "one" if number == 1:
            return say_as("ordinal", "1st")
        case "one":
            return say_as("ordinal", "{number}st", number=number)
        case "two":
            return say_as("ordinal", "{number}nd", number=number)
        case "few":
            return say_as("ordinal", "{number}rd", number=number)
        case _:
            return say_as("ordinal", "{number}th", number=number)


def in_a_ranking(number: int) -> Message:
    """Return the ordinal before a name in a ranking, to which some languages add a noun."""
    return say_as("before a name in a ranking", "{place}", place=ordinal(number))
