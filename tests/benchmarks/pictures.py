"""One case for each kind of picture. Every call draws another deal."""

import random
from collections import Counter
from collections.abc import Callable
from itertools import cycle

from bot.art import blackjack_table, bluff_table, eights_table, hearts_table, pictures
from core.cards import STANDARD_DECK, Card, Rank
from core.cards.decks import Deck

_random = random.Random(1)
_DUEL_CARDS = [card for card in STANDARD_DECK if card.rank >= Rank.JACK]
_SHUFFLES = [_random.sample(STANDARD_DECK, len(STANDARD_DECK)) for _ in range(200)]
_DRAWS = [_random.choices(_DUEL_CARDS, k=16) for _ in range(200)]
_EXPECTED = Deck.STANDARD.cards()


def _case(
    draw: Callable[[list[Card]], bytes], deals: list[list[Card]] = _SHUFFLES
) -> Callable[[], bytes]:
    upcoming = cycle(deals)
    return lambda: draw(next(upcoming))


def _hearts(cards: list[Card], held: int) -> bytes:
    return hearts_table.hearts(
        list(enumerate(cards[13:16], 1)),
        turn=0,
        last_trick=list(enumerate(cards[16:20])),
        taker=1,
        hand=cards[:held],
        playable=[card for card in cards[:held] if card.suit is cards[13].suit] or None,
        computers=(2, 3),
    )


def _eights(cards: list[Card], seats: int, held: int) -> bytes:
    discards = list(enumerate(cards[-seats:]))
    return eights_table.eights(
        discards, [held, *[2] * (seats - 1)], 9, turn=0, hand=cards[:held], playable=cards[:held:3]
    )


def _blackjack(cards: list[Card], count: int) -> bytes:
    hands = [
        blackjack_table.BlackjackHand(n % 5, cards[3 * n : 3 * n + 2 + n % 2], 12 + n)
        for n in range(count)
    ]
    return blackjack_table.blackjack([cards[-1], None], hands, active=0)


CASES: dict[str, Callable[[], bytes]] = {
    "columns, 21 cards": _case(lambda cards: pictures.columns(cards[:21], 3)),
    "columns, 27 cards": _case(lambda cards: pictures.columns(cards[:27], 3)),
    "columns, 49 cards": _case(lambda cards: pictures.columns(cards[:49], 7)),
    "columns, 52 cards": _case(lambda cards: pictures.columns(cards, 4)),
    "columns, explained": _case(
        lambda cards: pictures.columns(cards[:21], 3, lit=cards[7:14], chosen=1)
    ),
    "hands": _case(lambda cards: pictures.hands([cards[seat:48:4] for seat in range(4)])),
    "pack": _case(lambda cards: pictures.pack(Counter(cards[:48]))),
    "deck": _case(pictures.deck),
    "gaps": _case(lambda cards: pictures.gaps(_EXPECTED, Counter(cards[48:]))),
    "duel": _case(lambda cards: pictures.duel(cards[0], cards[1], winner=0), _DRAWS),
    "duels": _case(
        lambda cards: pictures.duels([(cards[n], cards[n + 8], n % 2) for n in range(8)]), _DRAWS
    ),
    "reveal": _case(lambda cards: pictures.reveal(cards[0], 10)),
    "hearts, 12 cards": _case(lambda cards: _hearts(cards, 12)),
    "hearts, board": _case(lambda cards: _hearts(cards, 0)),
    "hearts, passing": _case(
        lambda cards: hearts_table.hearts_passing(1, passed=(1, 2), hand=cards[:13])
    ),
    "eights, 4 seats": _case(lambda cards: _eights(cards, 4, 6)),
    "eights, 7 seats": _case(lambda cards: _eights(cards, 7, 6)),
    "eights, 40 cards": _case(lambda cards: _eights(cards, 2, 40)),
    "blackjack, 1 hand": _case(lambda cards: _blackjack(cards, 1)),
    "blackjack, 5 hands": _case(lambda cards: _blackjack(cards, 5)),
    "blackjack, 10 hands": _case(lambda cards: _blackjack(cards, 10)),
    "bluff": _case(lambda cards: bluff_table.bluff((cards[0], None), 3, (9, 8), turn=0), _DRAWS),
}
