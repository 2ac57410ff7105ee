"""Shortens a long list for a message."""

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
