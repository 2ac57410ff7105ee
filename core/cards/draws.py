"""Fair draws: every card follows from a secret, as docs/fairness.md describes.

Stored games and published proofs rest on these functions, so their results may never change.
"""

import hashlib
import hmac
from collections.abc import Iterable, Iterator
from itertools import count
from typing import TypeVar

T = TypeVar("T")


def commitment(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def derive(secret: str, label: str) -> bytes:
    return hmac.digest(secret.encode(), label.encode(), "sha256")


def stream(secret: str, label: str) -> Iterator[int]:
    """Yield endless random bytes, independent of those of any other label."""
    for block in count():
        yield from derive(secret, f"{label}/{block}")


def below(limit: int, source: Iterator[int]) -> int:
    """A number from 0 to `limit` - 1, each as likely as any other. The limit is at most 256.

    >>> below(100, iter([200, 255, 142]))  # 200 to 255 would favour the numbers under 56
    42
    """
    unbiased = 256 - 256 % limit
    while (byte := next(source)) >= unbiased:
        pass
    return byte % limit


def shuffled(items: Iterable[T], secret: str, label: str) -> tuple[T, ...]:
    """The Fisher-Yates shuffle, from the last place down."""
    order = list(items)
    source = stream(secret, label)
    for place in range(len(order) - 1, 0, -1):
        other = below(place + 1, source)
        order[place], order[other] = order[other], order[place]
    return tuple(order)
