"""What is said beside a missing-cards report: what was counted, and what was odd in it."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from core.cards import AnyCard, listings
from core.cards.decks import Deck
from core.messages import Listed, Message, listed, say, say_counted
from core.missing.audit import Audit
from core.missing.doubts import some_cards
from core.missing.report import Report
from core.reading.count import Count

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
    """The corners in a photo that were left out, and the best guesses at them."""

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
    """Duplicates and cards that this deck does not have: a few with their lines, many in a row."""
    lines: dict[AnyCard, list[int]] = {card: [] for card in audit.surplus}
    for group in count.groups if lines and count else ():
        for card, line in group.placed:
            if card in lines and line:
                lines[card].append(line)
    said: list[Message] = []
    for is_foreign in (False, True):
        cards = [card for card in lines if (card not in audit.expected) is is_foreign]
        found: Sequence[str | Message | Listed]
        if cards[_SHOWN:]:
            found = [listed(_with_copies(audit, card, card.short) for card in cards)]
        else:
            found = [_located(audit, card, list(dict.fromkeys(lines[card]))) for card in cards]
        said += [
            say("Not in this deck: {card}", card=one)
            if is_foreign
            else say("Duplicate: {card}", card=one)
            for one in found
        ]
    return said


def _with_copies(audit: Audit, card: AnyCard, name: str | Message) -> str | Message:
    copies = audit.held[card]
    return say("{card} ×{copies}", card=name, copies=copies) if copies > 1 else name


def _located(audit: Audit, card: AnyCard, lines: list[int]) -> str | Message:
    found = _with_copies(audit, card, listings.name(card))
    if lines:
        numbers = [*map(str, lines[:_SHOWN]), "…"] if lines[_SHOWN:] else map(str, lines)
        found = say_counted(
            "{card} (line {lines})",
            "{card} (lines {lines})",
            len(lines),
            card=found,
            lines=listed(numbers),
        )
    return found


def suggestion(audit: Audit, plain: Count | None = None) -> Message | None:
    """What else may have been meant. Nobody has confirmed a `plain` list, as they have a draft."""
    if fit := audit.better_fit():
        return say("Another deck fits this list much better. Deck: {deck}.", deck=_deck(*fit))
    if plain and audit.held.total() < audit.gaps.total():
        return OTHER_WAY_ROUND
    return None


def additions(report: Report) -> Message | None:
    return say("You added: {cards}", cards=some_cards(report.added_cards)) if report.added else None


def of_photos(report: Report, photos: Sequence[Seen]) -> Iterator[Message]:
    """What was not counted in them."""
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
