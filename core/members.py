"""Who plays."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import count


@dataclass(frozen=True)
class Member:
    """A person, who is the same person under any name.

    A game refers to people only by this type, which is how they are found and forgotten.
    """

    id: int
    name: str = field(compare=False)

    @property
    def is_forgotten(self) -> bool:
        """Whether this stands in for someone who has deleted their data."""
        return self.id < 0


class Roster:
    """The names under which one game shows its members: those who look alike are numbered.

    The numbers follow their ids, so the same people have the same numbers on every screen.
    These names are for showing, and are never stored.

    >>> members = [Member(9, "sam"), Member(8, "Sam (2)"), Member(7, "Sam"), Member(7, "Sam")]
    >>> [Roster(members).shown(member).name for member in members]
    ['sam (3)', 'Sam (2)', 'Sam (1)', 'Sam (1)']
    """

    def __init__(self, members: Iterable[Member]) -> None:
        looks = {member: _look(member.name) for member in members}
        bearers = Counter(looks.values())
        numbers = {look: count(1) for look, total in bearers.items() if total > 1}
        self.namesakes: dict[Member, Member] = {}
        for member in sorted(looks, key=lambda member: member.id):
            if (look := looks[member]) in numbers:
                names = (f"{member.name} ({number})" for number in numbers[look])
                free = next(name for name in names if _look(name) not in bearers)
                self.namesakes[member] = Member(member.id, free)

    def shown(self, member: Member) -> Member:
        return self.namesakes.get(member, member)


def _look(name: str) -> str:
    """A name without case, spaces, and characters that cannot be seen."""
    if not name.isascii():
        plain = unicodedata.normalize("NFKC", name)
        name = "".join(char for char in plain if unicodedata.category(char) != "Cf")
    return "".join(name.casefold().split())
