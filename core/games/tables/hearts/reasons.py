"""Why Expert's card may be better than another, judged from that seat's view alone.

Expert is a network, and gives no reasons. These are facts about the position that favour its card
(`experts`) over another (`own`): the member's in Review, and the likeliest rival in a Hint.
"""

from collections.abc import Collection

from core.cards import Card, Rank, Suit
from core.games.tables.hearts.view import QUEEN_OF_SPADES, SEATS, HeartsView, beats, points
from core.messages import Message, say

_LOW_SPADES = {Card(rank, Suit.SPADES) for rank in Rank if rank < Rank.QUEEN}
_HIGH_SPADES = {Card(rank, Suit.SPADES) for rank in Rank} - _LOW_SPADES
_ENOUGH_LOW_SPADES = 4

KEEP_LOW_SPADES = say("Low spades are worth keeping, as a guard against the Q♠.")


def reason_for_a_pass(
    game: HeartsView, own: Collection[Card], experts: Collection[Card]
) -> Message | None:
    kept, experts_kept = set(game.hand).difference(own), set(game.hand).difference(experts)
    better, worse = kept - experts_kept, experts_kept - kept  # passed only by Expert, or the member
    dangers = _HIGH_SPADES & kept
    if dangers and not _HIGH_SPADES & experts_kept and len(_LOW_SPADES & kept) < _ENOUGH_LOW_SPADES:
        return say(
            "With so few low spades, keeping the {card} could cost you 13 points.",
            card=min(dangers).short,
        )
    if len(_LOW_SPADES & worse) > len(_LOW_SPADES & better):
        return KEEP_LOW_SPADES
    suits, experts_suits = {card.suit for card in kept}, {card.suit for card in experts_kept}
    if len(experts_suits) < len(suits):
        return say(
            "That gives away all your {suit}, so you may be able to discard when they are led.",
            suit=min(suits - experts_suits),
        )
    if better and max(better).rank > max(Rank.TEN, max(worse).rank):
        return say(
            "High cards take tricks, so the {card} is a good one to lose.", card=max(better).short
        )
    return None


def reason(game: HeartsView, own: Card, experts: Card) -> Message | None:
    if _keeps_the_moon_open(game, own, experts):
        return say("You have all the points so far, so you could still shoot the moon.")
    if winning := game.winning:
        return _in_a_trick(game, own, experts, winning.card) or _for_later(game, own, experts)
    return _for_a_lead(game, own, experts) or _for_later(game, own, experts)


def _keeps_the_moon_open(game: HeartsView, own: Card, experts: Card) -> bool:
    if not sum(game.taken) == game.taken[game.seat or 0] > 0:
        return False
    if not (winning := game.winning):
        return all(other < experts for other in _still_out(game, experts.suit))
    if beats(experts, winning.card):
        return not beats(own, winning.card)
    return points(own) > points(experts) + game.at_stake


def _in_a_trick(game: HeartsView, own: Card, experts: Card, top: Card) -> Message | None:
    own_wins = beats(own, top)
    if beats(experts, top):
        return _for_winning(game, own, experts, own_wins=own_wins)
    if experts == QUEEN_OF_SPADES:
        return say("The Q♠ cannot win this trick, so someone else takes her.")
    if own_wins:
        return say(
            "The {card} stays under the {top}, so it cannot take the trick.",
            card=experts.short,
            top=top.short,
        )
    if _could_catch_the_queen(game, experts) and not _could_catch_the_queen(game, own):
        return say("The Q♠ is still out, and the {card} could catch her later.", card=experts.short)
    if experts.suit is not top.suit and (void := _for_a_void(game, own, experts)):
        return void
    if points(experts) > points(own):
        return say("The {card} gives a point to whoever takes this trick.", card=experts.short)
    if experts.rank > max(own.rank, Rank.EIGHT) and own != QUEEN_OF_SPADES:
        return say(
            "The {card} cannot take this trick, so it is a chance to lose a high card.",
            card=experts.short,
        )
    return None


def _for_winning(game: HeartsView, own: Card, experts: Card, *, own_wins: bool) -> Message | None:
    at_stake = game.at_stake + points(experts)
    is_last, is_higher = len(game.on_table) == SEATS - 1, experts > own
    scorers = [seat for seat, taken in enumerate(game.taken) if taken]
    if own == QUEEN_OF_SPADES and own_wins and is_last:
        return say("You play last, so your Q♠ would take the trick and her own 13 points.")
    if at_stake and not own_wins and len(scorers) == 1 and scorers != [game.seat]:
        return say("One player has all the points so far. Taking some rules out a moon.")
    if (
        at_stake
        and not (is_last or is_higher)
        and max(_still_out(game, experts.suit), default=experts) > experts
    ):
        return say(
            "This trick has points, and a later player may still beat the {card}.",
            card=experts.short,
        )
    if is_last and is_higher and not at_stake:
        return say("You play last to a trick with no points, so a high card can go for free.")
    if len(game.played) < SEATS and is_higher and not at_stake:
        return say("The first trick almost never has points, so a high card can go.")
    return None


def _for_a_lead(game: HeartsView, own: Card, experts: Card) -> Message | None:
    def can_lose(card: Card) -> bool:
        return any(other > card for other in _still_out(game, card.suit))

    def must_lose(card: Card) -> bool:
        return can_lose(card) and all(other > card for other in _still_out(game, card.suit))

    def forces_the_queen(card: Card) -> bool:
        return QUEEN_OF_SPADES in _still_out(game, card.suit) and card in _LOW_SPADES

    if own == QUEEN_OF_SPADES:
        return say("Unless someone beats her, leading the Q♠ would cost you 13 points.")
    if _could_catch_the_queen(game, own) and not _could_catch_the_queen(game, experts):
        return say("The Q♠ is still out, and could fall under your {card}.", card=own.short)
    if can_lose(experts) and not can_lose(own):
        return say("Nobody can beat your {card}, so it would take the trick.", card=own.short)
    if forces_the_queen(experts) and not forces_the_queen(own):
        return say("Leading a spade below the Q♠ helps to force her out.")
    if must_lose(experts) and not must_lose(own):
        return say(
            "The {card} is sure to lose: all the others still out are higher.", card=experts.short
        )
    if QUEEN_OF_SPADES in game.hand and own in _LOW_SPADES and experts.suit is not Suit.SPADES:
        return KEEP_LOW_SPADES
    return _for_a_void(game, own, experts)


def _for_a_void(game: HeartsView, own: Card, experts: Card) -> Message | None:
    if _held(game, experts.suit) == 1 < _held(game, own.suit) and _still_out(game, experts.suit):
        return say(
            "With no {suit} left, you could discard whenever they are led.", suit=experts.suit
        )
    return None


def _for_later(game: HeartsView, own: Card, experts: Card) -> Message | None:
    """Explain that the lower card could have ducked a later trick, and Expert's not."""
    is_useful = any(own < other < experts for other in _still_out(game, own.suit))
    if own.suit is experts.suit and is_useful and own != QUEEN_OF_SPADES:
        return say(
            "That keeps your lower {card}, with which to lose a later trick.", card=own.short
        )
    return None


def _still_out(game: HeartsView, suit: Suit) -> set[Card]:
    """Return the cards of a suit that the other seats hold."""
    return {Card(rank, suit) for rank in Rank} - {*game.hand, *game.played}


def _held(game: HeartsView, suit: Suit) -> int:
    return sum(card.suit is suit for card in game.hand)


def _could_catch_the_queen(game: HeartsView, card: Card) -> bool:
    return card.rank > Rank.QUEEN and QUEEN_OF_SPADES in _still_out(game, card.suit)
