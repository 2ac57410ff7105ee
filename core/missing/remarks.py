"""The sentences beside a report: how many cards were read, duplicates, and suggestions."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from core.cards import AnyCard, listings
from core.cards.decks import Deck
from core.messages import Message, listed, say, say_counted
from core.missing.audit import Audit
from core.missing.doubts import some_cards
from core.missing.report import Report
from core.reading.count import Count
from core.shortening import abridged

NO_CARDS_SEEN = say(
    "I could not read any card in that photo. Lay the cards face up with a corner showing, "
    "in even light without glare, and come close enough that they fill the picture."
)
ARE_THEY_GONE = say("Are these really gone? One may be hidden under its neighbour.")
OTHER_WAY_ROUND = say(
    "I took these as the cards that you have. "
    'If you listed those that are gone, write it like this: "all except 4♠ 7♥".'
)

_SHOWN = 5


class Seen(Protocol):
    """The card corners in a photo that could not be read surely, and the guesses at them."""

    @property
    def unsure(self) -> Sequence[AnyCard]: ...
    @property
    def unsure_spots(self) -> int: ...


def tally(audit: Audit) -> Message:
    return say_counted(
        "Read {count} card. Deck: {deck}.",
        "Read {count} cards. Deck: {deck}.",
        audit.held.total(),
        deck=_deck(audit.deck, audit.packs),
    )


def surplus(audit: Audit, count: Count | None = None) -> list[Message]:
    """Name the duplicates, and the cards that do not belong in this deck."""
    duplicates = [card for card in audit.surplus if card in audit.expected]
    foreign = [card for card in audit.surplus if card not in audit.expected]
    return [
        *(say("Duplicate: {card}", card=one) for one in _entries(duplicates, audit, count)),
        *(say("Not in this deck: {card}", card=one) for one in _entries(foreign, audit, count)),
    ]


def _entries(cards: list[AnyCard], audit: Audit, count: Count | None) -> Sequence[object]:
    """A few cards get an entry each, with their line numbers. Many share one entry."""
    if len(cards) > _SHOWN:
        return [listed(_with_copies(audit, card, card.short) for card in cards)]
    return [_with_lines(audit, card, count) for card in cards]


def _with_copies(audit: Audit, card: AnyCard, name: str | Message) -> str | Message:
    copies = audit.held[card]
    return say("{card} ×{copies}", card=name, copies=copies) if copies > 1 else name


def _with_lines(audit: Audit, card: AnyCard, count: Count | None) -> str | Message:
    name = _with_copies(audit, card, listings.name(card))
    placed = (pair for group in (count.groups if count else ()) for pair in group.placed)
    if not (lines := dict.fromkeys(str(line) for one, line in placed if one == card and line)):
        return name
    shown = listed(abridged(lines, _SHOWN))
    return say_counted(
        "{card} (line {lines})", "{card} (lines {lines})", len(lines), card=name, lines=shown
    )


def suggestion(audit: Audit, plain: Count | None = None) -> Message | None:
    """Suggest another deck or, for an unconfirmed `plain` list, that it names the missing cards."""
    if fit := audit.better_fit():
        return say("Another deck fits this list much better. Deck: {deck}.", deck=_deck(*fit))
    if plain and audit.held.total() < audit.gaps.total():
        return OTHER_WAY_ROUND
    return None


def additions(report: Report) -> Message | None:
    return say("You added: {cards}", cards=some_cards(report.added_cards)) if report.added else None


def of_photos(report: Report, photos: Sequence[Seen]) -> Iterator[Message]:
    """Say which cards in the photos were not counted."""
    audit = report.audit
    guesses = dict.fromkeys(card for photo in photos for card in photo.unsure)
    if lacking := [card for card in guesses if card in audit.gaps]:
        yield say("I am not sure of these, so I left them out: {cards}", cards=some_cards(lacking))
    elif audit.gaps and (spots := sum(photo.unsure_spots for photo in photos)):
        yield say_counted(
            "I could not read {count} corner.", "I could not read {count} corners.", spots
        )
    if audit.packs > 1 or audit.deck is Deck.PINOCHLE:
        yield say(
            "A photo counts each card once, and photos add up. "
            "Take one for each pack, and let no card be in two photos."
        )


def _deck(deck: Deck, packs: int) -> Message:
    if packs == 1:
        return deck.label
    return say_counted("{deck}, {count} pack", "{deck}, {count} packs", packs, deck=deck.label)
