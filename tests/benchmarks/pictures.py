"""One case for each kind of picture. Every call draws another deal."""

import random
from collections import Counter
from collections.abc import Callable
from itertools import cycle

from bot import art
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


CASES: dict[str, Callable[[], bytes]] = {
    "columns, 21 cards": _case(lambda cards: art.columns(cards[:21], 3)),
    "columns, 27 cards": _case(lambda cards: art.columns(cards[:27], 3)),
    "columns, 49 cards": _case(lambda cards: art.columns(cards[:49], 7)),
    "columns, 52 cards": _case(lambda cards: art.columns(cards, 4)),
    "columns, explained": _case(
        lambda cards: art.columns(cards[:21], 3, lit=cards[7:14], chosen=1)
    ),
    "hands": _case(lambda cards: art.hands([cards[seat:48:4] for seat in range(4)])),
    "pack": _case(lambda cards: art.pack(Counter(cards[:48]))),
    "deck": _case(art.deck),
    "gaps": _case(lambda cards: art.gaps(_EXPECTED, Counter(cards[48:]))),
    "duel": _case(lambda cards: art.duel(cards[0], cards[1], winner=0), _DRAWS),
    "duels": _case(
        lambda cards: art.duels([(cards[n], cards[n + 8], n % 2) for n in range(8)]), _DRAWS
    ),
    "reveal": _case(lambda cards: art.reveal(cards[0], 10)),
}
