"""/hearts: the command, and the game's description."""

from functools import partial
from itertools import groupby

from bot.features.lobby.moves import STARTS_IN, Minutes
from bot.features.lobby.proof import Check
from bot.features.tables import hearts_review as review
from bot.features.tables import parts
from bot.features.tables.description import Dealt, Description, Review
from bot.features.tables.game import LEVEL, PACE, PACE_NAMES, SOLO, TableGame
from bot.features.tables.hearts_scene import View, recap, scene
from bot.features.tables.screens import LEVEL_NAMES
from bot.runtime.feature import choices, describe
from bot.runtime.replies import Reply
from bot.runtime.request import Transaction
from bot.ui.markup import Line, bold
from bot.ui.screen import Small, Text
from core.games import verifier
from core.games.lobby import Pace
from core.games.tables.game import Level, Move
from core.games.tables.hearts.review import cards_in, why
from core.games.tables.hearts.rules import Hearts, HeartsTable, Length
from core.games.tables.view import Proof
from core.messages import say, say_as, say_counted

_DEALS_SHOWN = 4
_LENGTHS = {
    Length.ONE_HAND: say("One hand"),
    Length.FOUR_HANDS: say("Four hands"),
    Length.TO_100: say("To 100"),
}
_TERMS = {
    Length.ONE_HAND: say("One hand, for four. Computers fill the empty seats."),
    Length.FOUR_HANDS: say("Four hands, for four. Computers fill the empty seats."),
    Length.TO_100: say("Until someone has 100 points, for four. Computers fill the empty seats."),
}
_RULES = (
    bold(say("Passing")),
    say(
        "Before a hand you give three cards away: to the left, then right, then across, and "
        "in every fourth hand not at all. High cards are good ones to lose."
    ),
    bold(say("A trick")),
    say(
        "Each player lays one card. The highest card of the suit that was laid first takes "
        "all four, and its player begins the next trick. Aces are high. You must lay that suit "
        "if you have it. If not, lay anything: this is how you get rid of points."
    ),
    bold(say("Limits")),
    say(
        "The 2♣ begins, and the first trick takes no heart or Q♠. Nobody begins with a heart "
        "until a heart or the Q♠ has fallen. You are offered only the cards that you may play."
    ),
    bold(say("Shooting the moon")),
    say("Take all 26 points, and each of the others gets 26 instead of you."),
)


def _advice(view: View, move: Move) -> list[Line]:
    assert view.game
    chosen, (rival, reason) = parts.in_code(cards_in(move)), why(view.game, move)
    if view.game.is_passing:
        return [say("Expert would pass {cards}.", cards=chosen), reason]
    if rival:
        other = parts.in_code([rival])
        return [say("Expert would play {card}, and not {other}.", card=chosen, other=other), reason]
    return [say("Expert would play {card}.", card=chosen), reason]


def _dealt(proof: Proof) -> Dealt:
    deals = [next(hand) for _, hand in groupby(proof.history, lambda one: one.number)]
    shown: list[Text] = [
        Text(
            bold(say("Hand {number}", number=deal.number)),
            *parts.holdings(proof.board, deal.hands),
        )
        for deal in deals[-_DEALS_SHOWN:]
    ]
    if earlier := len(deals) - len(shown):
        note = say_counted(
            "The hand before these is in proof.txt.",
            "The {count} hands before these are in proof.txt.",
            earlier,
        )
        shown.insert(0, Small(note))
    method = say(
        "For each hand the secret shuffles the deck, which is dealt a card at a time from the "
        "first seat. These are the cards as dealt, before any were passed."
    )
    printed = [
        f"Hand {deal.number}, seat {seat + 1}: {parts.short_codes(hand)}"
        for deal in deals
        for seat, hand in enumerate(deal.hands)
    ]
    return Dealt(
        method, shown, Check(verifier.source_of(verifier.hearts), {"hands": len(deals)}, printed)
    )


hearts = TableGame(
    "hearts",
    HeartsTable,
    Hearts,
    Description(
        say_as("game", "Hearts"),
        lambda rules: _TERMS[rules.length],
        say("Take as few points as you can. Each heart costs 1, and the Q♠ costs 13."),
        lambda _: _RULES,
        scene,
        _dealt,
        say("It is your turn in Hearts. Press My hand."),
        hint=_advice,
        recap=recap,
        review=Review(review.hand_to_offer, partial(review.page, scene)),
    ),
)


@hearts.command(say("Play Hearts with friends or computers: avoid the hearts and the Q♠"))
@describe(
    solo=SOLO,
    level=LEVEL,
    length=say("How long the game is (default: Four hands)"),
    pace=PACE,
    starts_in=STARTS_IN,
)
@choices(level=LEVEL_NAMES, length=_LENGTHS, pace=PACE_NAMES)
def play_hearts(
    tx: Transaction,
    solo: bool = False,
    level: str = Level.NORMAL.value,
    length: str = Length.FOUR_HANDS.value,
    pace: str = Pace.LIVE.value,
    starts_in: Minutes | None = None,
) -> Reply:
    return hearts.begin(
        tx, Hearts(Length(length)), Level(level), solo=solo, starts_in=starts_in, pace=Pace(pace)
    )
