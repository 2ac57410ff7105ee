"""A stored report, or its draft. It holds only cards, and never the member's text."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from datetime import datetime

from core.cards import EVERY_CARD, AnyCard
from core.missing.audit import Audit, copies_of
from core.reading.count import Count


@dataclass(frozen=True)
class Report:
    audit: Audit  # in a draft, the cards of the proposed groups and the additions
    deal_id: int | None = None  # the deal that this is about, if its race is still on
    shared_at: datetime | None = None
    is_deal: bool = False
    groups: tuple[tuple[int, ...], ...] = ()  # a draft's groups, each as `copies_of` gives it
    chosen: tuple[int, ...] | None = None  # the groups that were confirmed, numbered from 1
    proposed: tuple[int, ...] = ()  # the groups that the draft counts
    added: tuple[int, ...] = ()  # cards that the member found, by their places in EVERY_CARD
    photos: int = 0
    notes_id: int = 0  # the key of the draft's notes, which are only in memory

    @classmethod
    def of(cls, count: Count, blank: Audit) -> "Report":
        if count.is_plain:
            return cls(replace(blank, copies=copies_of(count.cards)))
        # A draft must have a group (see `is_draft`), even an empty one.
        groups = tuple(copies_of(group.cards) for group in count.groups) or (copies_of(()),)
        draft = cls(blank, groups=groups)
        return draft.choose(n for n, group in enumerate(count.groups, 1) if group.is_likely)

    @property
    def is_draft(self) -> bool:
        return bool(self.groups) and self.chosen is None

    @property
    def has_a_choice(self) -> bool:
        """Whether to offer the menu of groups: there are several, or the only one is not chosen."""
        return len(self.groups) > 1 or (not self.proposed and any(map(any, self.groups)))

    @property
    def numbers(self) -> range:
        return range(1, len(self.groups) + 1)

    @property
    def added_cards(self) -> list[AnyCard]:
        return [EVERY_CARD[place] for place in self.added]

    def cards_in(self, numbers: Iterable[int]) -> list[AnyCard]:
        pairs = (zip(EVERY_CARD, self.groups[number - 1], strict=True) for number in numbers)
        return [card for group in pairs for card, copies in group for _ in range(copies)]

    def choose(self, numbers: Iterable[int]) -> "Report":
        return self._counting(tuple(sorted(set(numbers))), self.added_cards)

    def add(self, cards: Iterable[AnyCard]) -> "Report":
        return self._counting(self.proposed, [*self.added_cards, *cards])

    def undo_additions(self) -> "Report":
        return self._counting(self.proposed, [])

    def with_photo(self, seen: Collection[AnyCard]) -> "Report":
        """Add a photo's cards. Photos may overlap, so cap each card at the deck's number of it."""
        cards = Counter([*self.cards_in(self.numbers), *seen])
        counted = cards & (self.audit.expected | Counter(set(cards)))
        draft = replace(self, groups=(copies_of(counted.elements()),), photos=self.photos + 1)
        return draft.choose([1])

    def confirm(self) -> "Report":
        return replace(self, chosen=self.proposed)

    def reopen(self) -> "Report":
        return self.choose(self.chosen or ())

    def _counting(self, proposed: tuple[int, ...], found: Iterable[AnyCard]) -> "Report":
        """Count these groups, and those of the added cards that the groups lack."""
        listed = self.cards_in(proposed)
        added = list((Counter(found) & (self.audit.expected - Counter(listed))).elements())
        audit = replace(self.audit, copies=copies_of([*listed, *added]))
        places = tuple(map(EVERY_CARD.index, added))
        return replace(self, audit=audit, chosen=None, proposed=proposed, added=places)
