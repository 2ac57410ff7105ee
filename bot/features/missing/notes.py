"""The quotations and marked photos that a draft shows. They are kept in memory only."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.features.fleeting import Fleeting
from bot.photos import Sighting
from bot.ui.markup import Plain
from core.messages import Message
from core.missing import doubts
from core.reading.count import Count

_ROOM = 8 << 20  # bytes, which is about fifty marked photos
_BYTES_OF_QUOTES = 8 << 10
_MOST_PHOTOS = 4


@dataclass(frozen=True)
class Notes:
    reasons: Sequence[Message] = ()
    group_names: Sequence[Plain] = ()
    sightings: Sequence[Sighting] = ()  # of the newest few photos

    @classmethod
    def of(cls, count: Count) -> "Notes":
        return cls(doubts.why_a_draft(count), [doubts.group_name(one) for one in count.groups])

    def with_photo(self, sighting: Sighting) -> "Notes":
        return Notes(sightings=[*self.sightings, sighting][-_MOST_PHOTOS:])


# Keyed by `Report.notes_id`. A draft still works after its notes have expired.
kept = Fleeting[Notes](
    _ROOM, lambda notes: sum(len(one.marked) for one in notes.sightings) or _BYTES_OF_QUOTES
)
