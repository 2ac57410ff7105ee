"""The two errors that Expert's network meets too seldom in training to be trusted with."""

from core.games.tables.codes import CARD, Code
from core.games.tables.game import totals
from core.games.tables.hearts.view import SEATS, HeartsView, points

_NEAR_THE_MOON = 20  # points, after which stopping it costs 6 at most


def blunders(view: HeartsView) -> set[Code]:
    """The legal cards that leave a moon open, or that end a game which another would win."""
    has_shooter = sum(view.taken) == max(view.taken) >= _NEAR_THE_MOON
    if not ((has_shooter or view.target) and (trick := view.trick)):
        return set()
    seat, at_stake = view.seat or 0, sum(points(play.card) for play in trick)
    followers = (play for play in trick if play.card.suit is trick[0].card.suit)
    winner, top = max(followers, key=lambda play: play.card)

    def is_blunder(code: Code) -> bool:
        card = CARD[code]
        taker = seat if card.suit is top.suit and card > top else winner
        if has_shooter and at_stake and taker != seat and view.taken[taker]:
            return True
        if not view.target:
            return False
        scores = list(totals((*view.results, view.taken), SEATS))
        scores[taker] += at_stake
        was_open = max(scores) < view.target
        scores[taker] += points(card)
        return was_open and scores[taker] >= view.target and scores[seat] > min(scores)

    return set(filter(is_blunder, view.legal))
