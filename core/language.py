"""Turning messages into text in a language, through gettext and Babel."""

import gettext
from datetime import date, timedelta
from decimal import Decimal
from functools import cache, cached_property, lru_cache
from pathlib import Path
from string import Formatter

from core.cards import STANDARD_DECK, Card, Joker, Rank, Suit
from core.members import Member
from core.messages import Listed, Message, say, say_as

CATALOGUES = Path(__file__).with_name("locales")
_SUITS = {
    Suit.SPADES: say_as("suit", "Spades"),
    Suit.HEARTS: say_as("suit", "Hearts"),
    Suit.CLUBS: say_as("suit", "Clubs"),
    Suit.DIAMONDS: say_as("suit", "Diamonds"),
}
_COURTS = {
    Rank.JACK: say("Jack"),
    Rank.QUEEN: say("Queen"),
    Rank.KING: say("King"),
    Rank.ACE: say("Ace"),
}
FORMER_MEMBER = say("A former member")
OWN_NAME = say_as("the name of this language, in itself", "English")


class Language:
    """
    >>> from core.messages import listed, say_counted
    >>> two = listed(STANDARD_DECK[8:10])
    >>> ENGLISH.text(say_counted("{count} card: {all}", "{count} cards: {all}", 1200, all=two))
    '1,200 cards: 10 of Spades, Jack of Spades'
    """

    def __init__(self, locale: str, catalogue: gettext.NullTranslations) -> None:
        self._locale, self._catalogue = locale, catalogue
        self._separators = lru_cache(maxsize=256)(self._list_separators)

    def text(self, value: object) -> str:
        return value if isinstance(value, str) else "".join(map(str, self.pieces(value)))

    def pieces(self, value: object) -> list[object]:
        """Return the text in pieces: strings, and any values of unknown type, such as markup."""
        pieces: list[object] = []
        self._add(value, pieces)
        return pieces

    def _add(self, value: object, pieces: list[object]) -> None:
        """Append a value's text. This runs dozens of times a screen, so common types come first."""
        if isinstance(value, Card):
            pieces.append(self._card_names[value])
        elif isinstance(value, Message) and value.classic and self._locale == "en":
            pieces.append(value.classic)
        elif isinstance(value, Message):
            for literal, name in _parsed(self._translated(value)):
                pieces.append(literal)
                if name:
                    self._add(value.values[name], pieces)
        elif isinstance(value, Listed):
            separators = self._separators(len(value.items), value.style)
            for separator, item in zip(separators, value.items, strict=False):
                pieces.append(separator)
                self._add(item, pieces)
            pieces.append(separators[-1])
        elif isinstance(value, Member):
            pieces += (self.text(FORMER_MEMBER), value.name) if value.is_forgotten else [value.name]
        elif isinstance(value, (Suit, Rank, Joker, timedelta)):
            self._add(_in_words(value), pieces)
        elif isinstance(value, (int, float, Decimal, date)):
            pieces.append(self._formatted(value))
        else:
            pieces.append(value)

    def _translated(self, message: Message) -> str:
        if message.plural and isinstance(count := message.values["count"], int):
            return self._catalogue.ngettext(message.template, message.plural, count)
        if message.context:
            return self._catalogue.pgettext(message.context, message.template)
        return self._catalogue.gettext(message.template)

    def _formatted(self, value: int | float | Decimal | date) -> str:
        if isinstance(value, int) and 0 <= value < 1000:
            return str(value)  # The same everywhere, and Babel is slow to load.
        from babel import dates, numbers

        if isinstance(value, date):
            # English gets ISO dates, since its readers disagree on which day 1/2 is.
            return str(value) if self is ENGLISH else dates.format_date(value, locale=self._locale)
        if isinstance(value, float):
            return numbers.format_decimal(value, "#,##0.0", self._locale)
        return numbers.format_decimal(value, locale=self._locale, decimal_quantization=False)

    def _list_separators(self, length: int, style: str) -> list[str]:
        """Return the text before, between and after the items of a list."""
        gaps = ["{}"] * length
        if style == "spaces":
            return " ".join(gaps).split("{}")
        if style == "commas":
            return self.text(say_as("between the items of a list", ", ")).join(gaps).split("{}")
        from babel import lists

        joined = lists.format_list(gaps, "or" if style == "or" else "standard", self._locale)
        return joined.split("{}")

    @cached_property
    def _card_names(self) -> dict[Card, str]:
        return {card: self.text(_name_of(card)) for card in STANDARD_DECK}


def _name_of(card: Card) -> Message:
    """Each suit has its own template, since many languages inflect it within a card's name."""
    return {
        Suit.SPADES: say("{rank} of Spades", rank=card.rank),
        Suit.HEARTS: say("{rank} of Hearts", rank=card.rank),
        Suit.CLUBS: say("{rank} of Clubs", rank=card.rank),
        Suit.DIAMONDS: say("{rank} of Diamonds", rank=card.rank),
    }[card.suit]


def _in_words(value: Suit | Rank | Joker | timedelta) -> object:
    """
    >>> [ENGLISH.text(timedelta(seconds=seconds)) for seconds in (8.4, 59.7, 83, 7300)]
    ['8 s', '1 min 0 s', '1 min 23 s', '2 h 1 min']
    """
    if isinstance(value, Suit):
        return _SUITS[value]
    if isinstance(value, Rank):
        return _COURTS.get(value) or value.symbol
    if isinstance(value, Joker):
        return say("Joker")
    # Babel would round a race's time to one unit.
    minutes, seconds = divmod(max(round(value.total_seconds()), 0), 60)
    hours, minutes = divmod(minutes, 60)
    if hours:
        return say("{hours} h {minutes} min", hours=hours, minutes=minutes)
    if minutes:
        return say("{minutes} min {seconds} s", minutes=minutes, seconds=seconds)
    return say("{seconds} s", seconds=seconds)


@lru_cache(maxsize=2048)
def _parsed(template: str) -> list[tuple[str, str | None]]:
    return [(literal, name) for literal, name, _, _ in Formatter().parse(template)]


ENGLISH = Language("en", gettext.NullTranslations())


@cache
def language_for(locale: str) -> Language:
    """Return the language of a Discord locale such as pt-BR, or English if it has no catalogue."""
    code = locale.replace("-", "_")
    if not (code and gettext.find("croupier", CATALOGUES, [code])):
        return ENGLISH
    return Language(code, gettext.translation("croupier", CATALOGUES, [code]))


@cache
def catalogues() -> dict[str, Path]:
    """Return the path of each compiled catalogue, by locale."""
    found = sorted(CATALOGUES.glob("*/LC_MESSAGES/croupier.mo"))
    return {path.parts[-3].replace("_", "-"): path for path in found}


def locales() -> list[str]:
    return ["en", *catalogues()]
