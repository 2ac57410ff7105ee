"""Easy and Normal at Hearts: Expert's network, with a weaker player's memory and doubts."""

from dataclasses import replace
from math import exp
from typing import NamedTuple

from core.cards import Rank
from core.games.tables.codes import CARD, Code, without
from core.games.tables.game import Level
from core.games.tables.hearts import expert
from core.games.tables.hearts.features import WHOLE_SUIT, Knowledge
from core.games.tables.hearts.view import CARDS_PASSED, HeartsView


class Weakness(NamedTuple):
    lowest_counted: Rank  # lower cards are forgotten once their trick is over, as are voids
    doubt: float  # the temperature at which a card is drawn, where 0 always takes the best


WEAKNESSES = {Level.EASY: Weakness(Rank.QUEEN, 11), Level.NORMAL: Weakness(Rank.TEN, 4)}


def choose(view: HeartsView, level: Level, luck: float) -> list[Code]:
    """Return the card to play, or the three to pass."""
    chosen, weakness = [], WEAKNESSES.get(level)
    for _ in range(CARDS_PASSED if view.is_passing else 1):
        (scores,) = expert.scores([view], _remembered(view, weakness))
        code, luck = _drawn(scores, weakness.doubt if weakness else 0, luck)
        chosen.append(code)
        if view.is_passing:
            hand = tuple(card for card in view.hand if card != CARD[code])
            passed = (*view.passed, CARD[code])
            view = replace(view, hand=hand, legal=without(view.legal, code), passed=passed)
    return chosen


def _remembered(view: HeartsView, weakness: Weakness | None) -> Knowledge:
    known = expert.knowledge([view])
    if not weakness:
        return known
    counted = WHOLE_SUIT & WHOLE_SUIT << (weakness.lowest_counted - Rank.TWO)
    played = known.played & (known.trick | counted)[:, None]
    return known._replace(played=played, voids=known.voids & False)


def _drawn(scores: dict[Code, float], doubt: float, luck: float) -> tuple[Code, float]:
    """Return a card, and what is left of the luck: where it fell within that card's share."""
    best = max(scores, key=scores.__getitem__)
    if doubt:
        odds = {code: exp((score - scores[best]) / doubt) for code, score in scores.items()}
        left = luck * sum(odds.values())
        for code, share in odds.items():
            if left < share:
                return code, left / share
            left -= share
    return best, luck
