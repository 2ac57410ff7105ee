"""/blackjack: the command, and the game's description."""

from functools import partial
from itertools import islice

from bot.art import blackjack_table
from bot.features.lobby.moves import STARTS_IN, Minutes
from bot.features.lobby.proof import Check
from bot.features.tables import parts
from bot.features.tables.description import Dealt, Description, Scene
from bot.features.tables.game import PACE, PACE_NAMES, SOLO, TableGame
from bot.runtime.feature import choices, describe
from bot.runtime.replies import Reply
from bot.runtime.request import Transaction
from bot.ui.markup import Line, bold, markup
from bot.ui.screen import Button, Buttons, Text
from core.cards import Card
from core.games import verifier
from core.games.lobby import Pace
from core.games.tables import blackjack as rules
from core.games.tables.game import Move
from core.games.tables.view import Proof, TableView
from core.messages import Message, say, say_as, say_counted

View = TableView[rules.Blackjack, rules.BlackjackView]

_MOVES = {
    rules.HIT: say("Hit"),
    rules.STAND: say("Stand"),
    rules.DOUBLE: say("Double"),
    rules.SPLIT: say("Split"),
}
_OUTCOMES = {
    rules.Outcome.BLACKJACK: say_as("a hand's result", "blackjack!"),
    rules.Outcome.WIN: say_as("a hand's result", "won"),
    rules.Outcome.PUSH: say_as("a hand's result", "a tie"),
    rules.Outcome.LOSS: say_as("a hand's result", "lost"),
    rules.Outcome.BUST: say_as("a hand's result", "bust"),
}
_AIM = say(
    "Get closer to 21 than Croupier, without going over. A Jack, Queen or King counts 10, "
    "and an Ace 11 or 1, whichever is better."
)
_RULES = (
    bold(say("Your turn")),
    say(
        "Hit takes another card, and Stand ends your turn. Double doubles your stake for "
        "exactly one more card. Split makes two hands of two cards of equal value, once; "
        "split Aces get one card each."
    ),
    bold(say("Croupier's turn")),
    say(
        "Croupier first looks for a blackjack, and at the end takes cards up to 17 or more. "
        "Six decks are shuffled for each hand."
    ),
    bold(say("Points")),
    say(
        "A hand wins or loses 10 points. A blackjack, which is 21 with your first two cards, "
        "wins 15. Whoever is furthest ahead after ten hands wins, and Croupier does if nobody "
        "is ahead. The points end with the table."
    ),
)


def _scene(view: View) -> Scene:
    game = view.game
    assert game
    is_settled = game.turn is None
    hands = [
        blackjack_table.BlackjackHand(
            box.seat,
            box.cards,
            box.total.points,
            box.total.is_soft and not is_settled,
            doubled=box.stake > rules.STAKE,
            gain=box.gain(game.outcomes[number]) if is_settled else None,
        )
        for number, box in enumerate(game.boxes)
    ]
    draw = partial(
        blackjack_table.blackjack,
        game.dealer if is_settled else (*game.dealer, None),
        hands,
        dealer_total=game.dealer_total.points,
        active=game.turn,
        computers=parts.computers_at(view),
    )
    moves = Buttons(*(Button(_MOVES[move], "play", move, "primary") for move in game.offered))
    seats = range(len(view.players))
    outcomes = [_outcomes(game, seat) for seat in seats]
    news: list[Line] = [*_split_in_play(view, game)]
    if view.result:  # Beside a place, the last hand's "won" would seem to be of the whole game.
        news.append(bold(say("Hand {number}", number=game.number)))
        news += [parts.badged(view, seat, *outcomes[seat]) for seat in seats]
        news.append(bold(say("After all ten hands:")))
        outcomes = [[] for _ in seats]
    return Scene(
        say("Blackjack, hand {number} of 10", number=game.number),
        parts.picture(draw, _holdings(view, game), ()),
        [parts.badged(view, n, *outcomes[n], _points(view.players[n].score)) for n in seats],
        news,
        None if game.turn is None else _prompt(game, game.turn),
        [moves],
    )


def _holdings(view: View, game: rules.BlackjackView) -> list[Message]:
    holding: list[tuple[Line, tuple[Card, ...], int]] = [
        (say("Croupier"), game.dealer, game.dealer_total.points),
        *((parts.name_of(view, box.seat), box.cards, box.total.points) for box in game.boxes),
    ]
    return [
        say("{player}: {cards} ({total}).", player=player, cards=parts.short(cards), total=total)
        for player, cards, total in holding
    ]


def _split_in_play(view: View, game: rules.BlackjackView) -> list[Message]:
    if game.turn is None or not (box := game.boxes[game.turn]).is_split:
        return []
    facts = {"player": parts.name_of(view, box.seat), "cards": parts.in_code(box.cards)}
    if game.turn and game.boxes[game.turn - 1].seat == box.seat:
        return [say("{player} has split, and now plays the second hand: {cards}", **facts)]
    return [say("{player} has split, and plays the first hand: {cards}", **facts)]


def _recap(view: View) -> list[Line]:
    game = view.game
    assert game
    dealer, *boxes = _holdings(view, game)
    settled = zip(boxes, game.outcomes, strict=True)
    return [dealer, *(markup("{} · {}", box, _OUTCOMES[outcome]) for box, outcome in settled)]


def _outcomes(game: rules.BlackjackView, seat: int) -> list[Message]:
    settled = zip(game.boxes, game.outcomes, strict=False)
    return [_OUTCOMES[outcome] for box, outcome in settled if box.seat == seat]


def _points(score: int) -> Message:
    sign = "−" * (score < 0)
    return say_counted(
        "{sign}{count} point in all", "{sign}{count} points in all", abs(score), sign=sign
    )


def _prompt(game: rules.BlackjackView, turn: int) -> Message:
    """A soft hand has both its totals, as in the picture."""
    points, is_soft = game.boxes[turn].total
    total = f"{points - 10}/{points}" if is_soft else points
    return say("You have {total} against {shown}.", total=total, shown=game.dealer_total.points)


def _advice(view: View, move: Move) -> Message:
    game = view.game
    assert game
    return say(
        "Basic strategy for {cards} against {shown}: {move}",
        cards=parts.short(game.boxes[game.turn or 0].cards),
        shown=parts.short(game.dealer),
        move=bold(_MOVES[move]),
    )


def _dealt(proof: Proof) -> Dealt:
    used = {position.number: position.cards_dealt for position in proof.history}
    hands = {
        n: parts.short_codes(islice(rules.shoe(proof.secret, n), count))
        for n, count in used.items()
    }
    lines = (say("Hand {number}: {cards}", number=n, cards=held) for n, held in hands.items())
    method = say(
        "For each hand the secret draws cards from six decks. They are listed as they came: one "
        "to each seat and to the dealer, then a second, then those that were drawn."
    )
    printed = [f"Hand {number}: {held}" for number, held in hands.items()]
    check = Check(verifier.source_of(verifier.blackjack), {"used": list(used.values())}, printed)
    return Dealt(method, [Text(*lines)], check)


blackjack = TableGame(
    "blackjack",
    rules.BlackjackTable,
    rules.Blackjack,
    Description(
        say("Blackjack"),
        lambda _: say("Ten hands against Croupier, for 1 to 5."),
        _AIM,
        lambda _: _RULES,
        _scene,
        _dealt,
        say("It is your turn in blackjack."),
        is_rated=False,
        has_hidden_hands=False,
        hint=lambda view, move: [_advice(view, move)],
        recap=_recap,
    ),
)


@blackjack.command(say("Play ten hands of blackjack against Croupier, alone or with friends"))
@describe(solo=SOLO, pace=PACE, starts_in=STARTS_IN)
@choices(pace=PACE_NAMES)
def play_blackjack(
    tx: Transaction,
    solo: bool = False,
    pace: str = Pace.LIVE.value,
    starts_in: Minutes | None = None,
) -> Reply:
    return blackjack.begin(tx, rules.Blackjack(), solo=solo, starts_in=starts_in, pace=Pace(pace))
