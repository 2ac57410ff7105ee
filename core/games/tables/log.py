"""A game's moves as one string, which is stored without being parsed.

>>> entries(entry(0, "2C") + entry(None, NEXT_HAND))
[(0, '2C'), (None, 'next')]
"""

from collections.abc import Iterator
from typing import Any

from core.cards.draws import derive
from core.games.tables.game import Move, Position, Rules

NEXT_HAND = "next"  # the one move that belongs to no seat


def entry(seat: int | None, move: Move) -> str:
    return f"{move} " if seat is None else f"{seat}:{move} "


def entries(moves: str) -> list[tuple[int | None, Move]]:
    parts = (one.rpartition(":") for one in moves.split())
    return [(int(seat) if seat else None, move) for seat, _, move in parts]


def as_shown(moves: str) -> str:
    """With the seats counted from 1, as members see them."""
    return "".join(
        entry(None if by is None else by + 1, move) for by, move in entries(moves)
    ).strip()


def length(moves: str) -> int:
    return moves.count(" ")


def luck(secret: str, moves: str) -> float:
    """The random number, from 0 up to 1, that a computer gets for the next move."""
    return int.from_bytes(derive(secret, f"computer/{len(moves)}")[:6]) / 2**48


def replay(
    rules: Rules, secret: str, seats: int, first: int, moves: str
) -> Iterator[Position[Any]]:
    """The first deal, and the position after each move."""
    position = rules.deal(secret, seats, None, first)
    yield position
    for seat, move in entries(moves):
        if seat is None:
            position = rules.deal(secret, seats, position)
        else:
            position = position.play(seat, move, secret)
        yield position
