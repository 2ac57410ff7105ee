"""Marks the deal: a sorted pack, the cards that it lacks, and their missingCards.txt."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from itertools import pairwise
from operator import ne
from typing import NamedTuple

from core.cards import STANDARD_DECK, AnyCard, Card, classic, sorted_pack
from core.cards.listings import name
from core.games.deal import REMOVED
from core.marking.marks import (
    CORRECT,
    NO_SUCH_CARD,
    Mark,
    not_checked,
    unreadable_card,
    with_duplicate,
    worst,
    wrong,
)
from core.marking.transcript import ANY_CARD, NO_CARD, Transcript, card_of, pattern
from core.messages import listed, say, say_counted

_DEALT = len(STANDARD_DECK) - REMOVED
_SORTED_DECK = sorted_pack(STANDARD_DECK)
_LABEL = pattern(r"card(?<![a-z]card) ?#?(\d{1,4})[ :.)=-]*")
_PACK_HEADING = pattern(r"pack ?(?:of )?cards|cards (?:in|of) (?:the )?pack")


class _Heading(Enum):
    PACK = auto()
    MISSING = auto()
    NONE = auto()


class _Entry(NamedTuple):
    line: int
    number: int
    card: Card


@dataclass
class Listing:
    """Cards that are numbered Card1, Card2 and so on. Only `listings_in` changes one."""

    heading: _Heading = _Heading.NONE
    line: int = 1
    entries: list[_Entry] = field(default_factory=list)
    # marks for the lines where a card could not be read
    unread: list[Mark] = field(default_factory=list)

    @cached_property
    def cards(self) -> tuple[Card, ...]:
        return tuple(entry.card for entry in self.entries)

    @property
    def is_pack(self) -> bool:
        return self.heading is _Heading.PACK

    @property
    def is_headed(self) -> bool:
        return self.heading is not _Heading.NONE

    @property
    def lacks(self) -> tuple[AnyCard, ...]:
        held = set(self.cards)
        return tuple(card for card in _SORTED_DECK if card not in held)

    def has_exactly(self, count: int) -> bool:
        """Whether it has that many cards, all different and all readable."""
        return len(set(self.cards)) == len(self.entries) == count and not self.unread

    @cached_property
    def is_whole_pack(self) -> bool:
        return self.is_pack and self.has_exactly(_DEALT)


def listings_in(output: Transcript) -> list[Listing]:
    listings: list[Listing] = []
    heading, last_number, follows_entry = _Heading.NONE, 0, False
    for line, number, found, words in _pieces(output):
        if number is not None:
            goes_on = 1 < number == last_number + 1 <= _DEALT
            is_headed = heading is not _Heading.NONE and not goes_on
            if not listings or is_headed or number == 1 < last_number:
                listings.append(Listing(heading, line))
            if card := found and card_of(found):
                listings[-1].entries.append(_Entry(line, number, card))
            elif not listings[-1].unread:
                listings[-1].unread.append(_mark_bad_card(output, line, found, words))
            heading, last_number, follows_entry = _Heading.NONE, number, True
        if words and _PACK_HEADING.search(words):
            heading = _Heading.PACK
        elif "missing" in words.lower() and heading is not _Heading.PACK:
            heading = _Heading.MISSING
        elif follows_entry and (ANY_CARD.search if found else ANY_CARD.match)(words):
            listings[-1].unread.append(unreadable_card(line))  # a card without a number
        follows_entry = number is not None
    if heading is _Heading.PACK and listings:  # Another run began, and was cut off.
        listings.append(Listing(heading, line))
    for listing in listings:
        if len({entry.line for entry in listing.entries}) < len(listing.entries):
            # The cards were printed in columns.
            listing.entries.sort(key=lambda entry: entry.number)
    return listings


def _mark_bad_card(output: Transcript, line: int, found: re.Match[str] | None, words: str) -> Mark:
    """Mark a label with no valid card. Unknown words may be a misspelt or wrapped card."""
    if found:
        return output.impossible_card(line)
    is_whole_line = _LABEL.match("".join(output.lines[line : line + 1]))
    if is_whole_line and NO_CARD.fullmatch(words):
        return wrong(line, NO_SUCH_CARD)
    return unreadable_card(line)


def _pieces(output: Transcript) -> Iterator[tuple[int, int | None, re.Match[str] | None, str]]:
    """Split lines at labels. Yield (line number, label's number, card, remaining text)."""
    has_labels = any(_LABEL.search(output.lines[at - 1]) for at in output.lines_with("card"))
    for line, text in enumerate(output.lines if has_labels else (), 1):
        lead, *labelled = _LABEL.split(text)
        if lead:
            yield line, None, None, lead
        for number, rest in zip(labelled[::2], labelled[1::2], strict=True):
            if found := ANY_CARD.match(rest):
                yield line, int(number), found, rest[found.end() :]
            elif not lead:  # After other text, it may be a path such as ./card2.
                yield line, int(number), None, rest


def is_announced(output: Transcript) -> bool:
    return output.mentions("missing") or (
        output.mentions("pack") and bool(_PACK_HEADING.search(output.text))
    )


def account_for(output: Transcript, listings: list[Listing]) -> None:
    for listing in listings:
        output.accounted_for.update(entry.line for entry in listing.entries)
        if listing.is_pack:
            output.pack_starts.add(listing.line)


def mark(output: Transcript, listings: list[Listing]) -> Mark | None:
    """Return None if the output has no deal."""
    if not listings:
        if not output.mentions("the pack cards are"):
            return None
        return not_checked(say('I found no numbered cards, such as "Card1: Spade 2".'))
    listings = _without_hands(listings)
    account_for(output, listings)
    marks, pack = [], None
    for listing, following in zip(listings, [*listings[1:], None], strict=True):
        if listing.is_pack:
            pack = listing
            marks.append(with_duplicate(_mark_pack(pack, following), pack.cards, name))
        elif pack and listing.heading is _Heading.MISSING:
            if pack.is_whole_pack:  # Otherwise the pack's own fault is reported.
                marks.append(mark_missing(listing, pack))
        else:
            pack = None
            reason = say(
                'These cards lack a heading: "{pack}", or after a pack "{missing}".',
                pack="The Pack Cards are:",
                missing="The Missing Cards of …:",
            )
            marks.append(not_checked(reason, listing.line))
    return worst(marks)


def _without_hands(listings: list[Listing]) -> list[Listing]:
    """Drop listings with no heading just before a pack. `hands` marks those."""
    kept: list[Listing] = []
    for listing in reversed(listings):
        if listing.is_headed or listing.unread or not (kept and kept[-1].is_whole_pack):
            kept.append(listing)
    return kept[::-1]


def _mark_pack(pack: Listing, missing: Listing | None) -> Mark:
    if pack.unread:
        return worst(pack.unread)
    if missing and missing.heading is not _Heading.MISSING:  # The pack may be shown again, sorted.
        return not_checked(say("The missing cards do not follow this pack."), pack.line)
    numbers = [0, *(entry.number for entry in pack.entries)]
    for entry, (before, number) in zip(pack.entries, pairwise(numbers), strict=True):
        if number > before + 1 and len(pack.entries) < _DEALT:
            return not_checked(say("Some of the pack is left out before this line."), entry.line)
    faults = [_misnumbered(pack), _out_of_order(pack, missing)]
    if any(faults):
        return worst(filter(None, faults))
    if len(pack.entries) > _DEALT or (missing and len(pack.entries) < _DEALT):
        last = pack.entries[: _DEALT + 1][-1]
        detail = say("The pack should end at Card48, not at Card{last}.", last=len(pack.entries))
        return wrong(last.line, detail)
    if not missing:
        line = pack.entries[-1].line if pack.entries else pack.line
        return not_checked(say("The output stops before the missing cards are listed."), line)
    return CORRECT


def _misnumbered(listing: Listing) -> Mark | None:
    for number, entry in enumerate(listing.entries, 1):
        if entry.number != number:
            label = classic.label(number)
            return wrong(entry.line, say('This card should be numbered "{label}".', label=label))
    return None


def _out_of_order(pack: Listing, missing: Listing | None) -> Mark | None:
    cards = pack.cards
    is_sorted = cards == sorted_pack(set(cards))
    if is_sorted and pack.is_whole_pack:
        return None
    # Compare with the likelier intended pack: the deck less the missing four, or these cards
    # sorted.
    meant = [missing.lacks] if missing and missing.has_exactly(REMOVED) else []
    meant += [sorted_pack(cards)] if pack.is_whole_pack else []
    nearest = min(meant, key=lambda right: sum(map(ne, cards, right)), default=())
    for number, (entry, card) in enumerate(zip(pack.entries, nearest, strict=False), 1):
        if entry.card != card:
            line = f"{classic.label(number)}: {card.classic}"
            detail = say('In pack order this line should be "{line}".', line=line)
            if len(cards) > _DEALT:
                detail = say_counted(
                    'The pack has {count} card, not 48. This line should be "{line}".',
                    'The pack has {count} cards, not 48. This line should be "{line}".',
                    len(cards),
                    line=line,
                )
            return wrong(entry.line, detail)
    for before, entry in pairwise(() if is_sorted else pack.entries):
        if _SORTED_DECK.index(entry.card) <= _SORTED_DECK.index(before.card):
            detail = say(
                "A card that comes after {card} in pack order should stand here.",
                card=name(before.card),
            )
            return wrong(entry.line, detail)
    return None


def mark_missing(missing: Listing, pack: Listing, *, is_complete: bool = False) -> Mark:
    """Check against a whole pack. A short list is Wrong only if `is_complete`: not cut off."""
    if missing.unread:
        return worst(missing.unread)
    lacks, named = pack.lacks, missing.cards
    unnamed = [name(card) for card in lacks if card not in named]
    faults = [_misnumbered(missing)] if len(named) >= REMOVED else []
    for at, entry in enumerate(missing.entries):
        if entry.card not in lacks or entry.card in named[:at]:
            detail = (
                say("A missing card should stand here: {cards}.", cards=listed(unnamed, "or"))
                if unnamed
                else say("Only four cards are missing, so this line should not be there.")
            )
            if entry.card not in lacks:
                detail = say(
                    "{card} is in the pack too. {fault}", card=name(entry.card), fault=detail
                )
            faults.insert(0, wrong(entry.line, detail))
    if any(faults):
        return with_duplicate(worst(filter(None, faults)), missing.cards, name)
    if unnamed:
        reason = say("The missing cards stop short, without {cards}.", cards=listed(unnamed, "and"))
        line = missing.entries[-1].line if missing.entries else None
        return wrong(line, reason) if is_complete else not_checked(reason, line)
    return CORRECT
