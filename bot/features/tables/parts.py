"""The parts from which a game makes its `Scene`."""

from collections.abc import Callable, Iterable, Sequence

from bot.art.seats import SEAT_EMOJI
from bot.features.tables.description import AnyView
from bot.ui.markup import Line, Plain, markup
from bot.ui.screen import Button, Cards, Text
from core.cards import Card, Suit
from core.games.tables.codes import Code, cards
from core.games.tables.computers import CROUPIER, computer_name
from core.messages import Listed, Message, listed, say

_AS_TEXT = "\N{VARIATION SELECTOR-15}"


def name_of(view: AnyView, seat: int) -> Plain:
    computer = CROUPIER if len(view.players) == 2 else computer_name(seat)
    return view.players[seat].member or computer


def badged(view: AnyView, seat: int, *facts: Line | None) -> Line:
    """A seat's line, which begins with the colour that the picture gives it."""
    sign = "" if view.players[seat].is_attended else " 🤖"
    known = [fact for fact in facts if fact is not None]
    template = f"{SEAT_EMOJI[seat]} {'**{}**' if seat in view.due else '{}'}{sign}"
    return markup(template + " · {}" * len(known), name_of(view, seat), *known)


def computers_at(view: AnyView) -> list[int]:
    return [n for n, player in enumerate(view.players) if not player.is_attended]


def short(cards: Iterable[Card]) -> str:
    return " ".join(card.short for card in cards)


def short_codes(held: Iterable[Code]) -> str:
    return short(cards(held))


def holdings(view: AnyView, hands: Iterable[Sequence[Code]]) -> list[Line]:
    """A line for each seat that has cards."""
    return [badged(view, seat, short_codes(held)) for seat, held in enumerate(hands) if held]


def in_code(cards: Iterable[Card]) -> Line:
    """Outside code, Discord puts its own emoji for ♠, which is too dark."""
    return markup("`{}`", short(cards))


def picture(
    draw: Callable[..., bytes],
    facts: Sequence[Message | None],
    hand: Sequence[Card],
    *,
    is_spelled_out: bool = False,
) -> Cards:
    """A picture whose alt text and text form both give the facts, and then the hand."""
    known = [fact for fact in facts if fact]
    spoken: Listed | str = listed(hand) if len(hand) <= 13 else short(hand)
    alt = listed([*known, *([say("Your hand: {cards}", cards=spoken)] if hand else [])], "spaces")
    held = say("Your hand: {cards}", cards=short(hand)) if hand else None
    return Cards(draw, alt, lambda: [Text(*known, held)], is_spelled_out)


def card_buttons(cards: Iterable[tuple[Card, str]]) -> list[Button]:
    """Small, ♣ and ♠ are much alike, so Clubs are green, as in a four-colour deck."""
    return [
        Button(_label(card), "play", move, "success" if card.suit is Suit.CLUBS else "primary")
        for card, move in cards
    ]


def _label(card: Card) -> str:
    """Phones draw a bare ♣ or ♠ as a black emoji. As text it takes the label's white."""
    return card.short + _AS_TEXT * (card.suit in (Suit.CLUBS, Suit.SPADES))
