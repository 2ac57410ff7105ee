"""Shortens a long list, or a member's own text, for a message."""

from collections.abc import Iterable
from itertools import islice
from typing import TypeVar

T = TypeVar("T")


def abridged(items: Iterable[T], most: int) -> list[T | str]:
    """
    >>> abridged("abc", 2), abridged("ab", 2)
    (['a', 'b', '…'], ['a', 'b'])
    """
    first = list(islice(items, most + 1))
    return [*first[:most], "…"] if len(first) > most else [*first]


def quote(text: str, length: int = 48) -> str:
    """Shorten text, and put it on one line without unprintable characters."""
    text = text.strip()
    clipped = text if len(text) <= length else f"{text[: length - 1]}…"
    return " ".join("".join(c if c.isprintable() else " " for c in clipped).split())
