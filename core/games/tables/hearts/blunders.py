"""Two blunders that are barred by rule, since training shows them to Expert too seldom."""

from core.games.tables.codes import CARD, Code
from core.games.tables.game import totals
from core.games.tables.hearts.view import SEATS, HeartsView, beats, points

_NEAR_THE_MOON = 20  # points taken by one seat, after which stopping its moon costs 6 at most


def blunders(view: HeartsView) -> set[Code]:
    """Return the legal cards that let a rival shoot the moon, or end a game that a rival wins."""
    has_shooter = sum(view.taken) == max(view.taken) >= _NEAR_THE_MOON
    if not ((has_shooter or view.target) and (winning := view.winning)):
        return set()
    seat, at_stake = view.seat or 0, view.at_stake
    so_far = totals((*view.results, view.taken), SEATS)

    def is_blunder(code: Code) -> bool:
        card = CARD[code]
        taker = seat if beats(card, winning.card) else winning.seat
        if has_shooter and at_stake and taker != seat and view.taken[taker]:
            return True
        if not view.target:
            return False
        scores = list(so_far)
        scores[taker] += at_stake
        was_open = max(scores) < view.target
        scores[taker] += points(card)
        return was_open and scores[taker] >= view.target and scores[seat] > min(scores)

    return set(filter(is_blunder, view.legal))
