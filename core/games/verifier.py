"""The verifier, whose parts go into each proof.txt. It shares no code with the bot's dealing.

A member reads these functions in that file, so they use nothing but Python and each other.
"""

import hashlib
import hmac
import inspect
import itertools
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

Cards = list[str]
Lines = Iterator[tuple[str, Cards]]


def stream(secret: str, label: str) -> Iterator[int]:
    """The bytes of HMAC-SHA256, keyed with the secret, of LABEL/0, then LABEL/1, and so on."""
    for block in itertools.count():
        yield from hmac.digest(secret.encode(), f"{label}/{block}".encode(), "sha256")


def below(n: int, source: Iterator[int]) -> int:
    """The next byte modulo n, skipping the bytes that would make that uneven."""
    return next(byte for byte in source if byte < 256 - 256 % n) % n


def shuffled(items: list[str], secret: str, label: str) -> list[str]:
    items, source = list(items), stream(secret, label)
    for p in range(len(items) - 1, 0, -1):
        q = below(p + 1, source)
        items[p], items[q] = items[q], items[p]
    return items


def new_deck() -> Cards:
    return [rank + suit for suit in "CDSH" for rank in "23456789TJQKA"]


def in_order(cards: Cards) -> Cards:
    return sorted(cards, key=new_deck().index)


def duel_cards(secret: str, label: str) -> Cards:
    source = stream(secret, label)
    return ["JQKA"[k // 4] + "CDHS"[k % 4] for k in (below(16, source), below(16, source))]


def verify(
    commitment: str, game: Callable[..., Lines], secret: str, first_of: int = 0, **facts: Any
) -> None:
    if hashlib.sha256(secret.encode()).hexdigest() != commitment:
        raise SystemExit("That is not the secret.")
    if first_of:
        print(f"Seat {1 + below(first_of, stream(secret, 'first'))} starts.")
    signs = str.maketrans({"T": "10", "C": "♣", "D": "♦", "S": "♠", "H": "♥"})
    for what, cards in game(secret, **facts):
        print(f"{what}: {' '.join(cards).translate(signs)}" if cards else what)


def hearts(secret: str, hands: int) -> Lines:
    for hand in range(1, hands + 1):
        deck = shuffled(new_deck(), secret, f"hearts/{hand}")
        for seat in range(4):
            yield f"Hand {hand}, seat {seat + 1}", in_order(deck[seat::4])


def eights(secret: str, seats: int, plain: bool, moves: str) -> Lines:
    deck, dealt = shuffled(new_deck(), secret, "eights/1"), 14 if seats == 2 else 5 * seats
    hands, stock = [deck[seat:dealt:seats] for seat in range(seats)], deck[dealt:]
    pile = [next(card for card in stock if card[0] != "8")]
    stock.remove(pile[0])
    for seat in range(seats):
        yield f"Dealt to seat {seat + 1}", in_order(hands[seat])
    yield "Turned up", pile[:]
    drawn: list[Cards] = [[] for _ in hands]
    direction, refills = 1, itertools.count(1)
    for number, move in (entry.split(":") for entry in moves.split()):
        seat, wanted = int(number) - 1, int(move == "draw")
        if move in deck:
            if move not in hands[seat]:
                raise SystemExit(f"Seat {number} played {move} without holding it.")
            hands[seat].remove(move)
            pile.append(move)
            power = move[0] if hands[seat] and not plain else None
            if power == "A":
                direction = -direction
            if power == "2":
                seat, wanted = (seat + direction) % seats, 2
        if len(stock) < wanted:
            stock += shuffled(pile[:-1], secret, f"eights/refill/{next(refills)}")
            pile = pile[-1:]
        taken, stock = in_order(stock[:wanted]), stock[wanted:]
        hands[seat] += taken
        drawn[seat] += taken
    yield from ((f"Drawn by seat {seat}", cards) for seat, cards in enumerate(drawn, 1) if cards)


def blackjack(secret: str, used: list[int]) -> Lines:
    """Each card is a number below 52 and its deck's below 6. A pair that has come is skipped."""
    for hand, count in enumerate(used, 1):
        source = stream(secret, f"blackjack/{hand}")
        pairs: list[tuple[int, int]] = []
        while len(pairs) < count:
            if (pair := (below(52, source), below(6, source))) not in pairs:
                pairs.append(pair)
        yield f"Hand {hand}", [new_deck()[card] for card, _ in pairs]


def bluff(secret: str, hands: int) -> Lines:
    for hand in range(1, hands + 1):
        yield f"Hand {hand}", duel_cards(secret, f"bluff/{hand}")


def duels(secret: str, labels: list[str]) -> Lines:
    for label in labels:
        yield label, duel_cards(secret, label)


def tournament(secret: str, start: int, joined: list[str], withdrawn: dict[str, int]) -> Lines:
    """`withdrawn` has the first round that each missed. The first seats get byes."""
    field = shuffled(joined, secret, f"{start}/seats")
    for r in range(1, (len(field) - 1).bit_length() + 1):
        byes = 2 ** (len(field) - 1).bit_length() - len(field)
        field, pairs = field[:byes], zip(field[byes::2], field[byes + 1 :: 2], strict=True)
        gone = [name for name, since in withdrawn.items() if since <= r]
        for m, pair in enumerate(pairs, 1):
            if pair[0] in gone or pair[1] in gone:
                field.append(pair[pair[1] not in gone])
                continue
            games = (duel_cards(secret, f"{start}/{r}/{m}/{t}") for t in itertools.count(1))
            faces = (["JQKA".index(card[0]) for card in game] for game in games)
            field.append(next(pair[right > left] for left, right in faces if left != right))
    yield "No champion" if field[0] in withdrawn else f"Champion: {field[0]}", []


@cache
def source_of(*functions: Callable[..., object]) -> str:
    return "\n\n".join(map(inspect.getsource, functions))


def program(game: str) -> str:
    """All that `verify` needs to run, with this source of a game's function."""
    head = (
        "from __future__ import annotations\n\nimport hashlib, hmac, itertools, sys\n\n"
        'sys.stdout.reconfigure(encoding="utf-8")\n'
    )
    shared = source_of(stream, below, shuffled, new_deck, in_order, duel_cards, verify)
    return f"{head}\n\n{shared}\n\n{game}"
