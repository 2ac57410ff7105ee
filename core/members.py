"""Who plays."""

from dataclasses import dataclass, field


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
