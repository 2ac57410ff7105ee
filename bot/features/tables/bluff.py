"""The bluff duel's description. /duel opens it."""

from functools import partial

from bot.art import bluff_table
from bot.features.lobby.proof import Check
from bot.features.tables.description import Dealt, Description, Scene
from bot.features.tables.game import TableGame
from bot.features.tables.parts import badged, computers_at, name_of, picture, short_codes
from bot.runtime.replies import Reply
from bot.runtime.request import Transaction
from bot.ui.markup import Line, bold, small
from bot.ui.screen import Button, Buttons, Small, Text
from core.cards import Card
from core.games import verifier
from core.games.lobby import Pace
from core.games.tables.bluff import BET, CALL, CHECK, FOLD, Bluff, BluffTable, BluffView, boldness
from core.games.tables.game import Level, Move
from core.games.tables.view import Proof, TableView
from core.members import Member
from core.messages import Message, say, say_as, say_counted

View = TableView[Bluff, BluffView]

_MOVES = {
    CHECK: say_as("poker", "Check"),
    BET: say_as("poker", "Bet"),
    CALL: say_as("poker", "Call"),
    FOLD: say_as("poker", "Fold"),
}
_AIM = say(
    "Have more chips after ten hands. In each, both players stake one chip, and see only "
    "their own card: a Jack, Queen, King or Ace. The higher face wins the stakes."
)
_RULES = (
    bold(say("Your turn")),
    say(
        "Check stakes nothing more, and Bet stakes a second chip. A bet is answered by Call, "
        "which matches it, or by Fold, which gives up the first chip and shows no card. "
        "So a bold bet can win with a Jack."
    ),
    bold(say("Ties")),
    say("Equal faces are a draw, and the very same card is void. Both return the stakes."),
)


def _scene(view: View) -> Scene:
    game = view.game
    assert game
    is_settled = len(game.results) == game.number
    won = game.results[-1] if is_settled else (0, 0)
    folded = next((seat for seat, move in game.just_played if move == FOLD), None)
    seen: list[Card | None] = [*game.showdown] or [
        game.hand[0] if seat == view.seat else None for seat in (0, 1)
    ]
    pot = 0 if is_settled else sum(game.stakes)
    draw = partial(
        bluff_table.bluff,
        (seen[0], seen[1]),
        pot,
        (view.players[0].score, view.players[1].score),
        turn=view.due[0] if view.due else None,
        winner=won.index(max(won)) if any(won) else None,
        folded=folded,
        computers=computers_at(view),
    )
    shown = _showdown(view, game)
    standing = _takings(view, won) if is_settled else _staked(pot)
    caption = bold(say("Showdown of hand {number}", number=game.number)) if shown else None
    in_all = bold(say("After all ten hands:")) if view.result else None
    told = [caption, *shown, standing if is_settled else None, in_all]
    betting = [small(_told(view, seat, move)) for seat, move in game.just_played]
    return Scene(
        say("Bluff duel, hand {number} of 10", number=game.number),
        picture(draw, [*shown, standing], () if shown else game.hand, is_spelled_out=bool(shown)),
        [badged(view, seat, _chips(player.score)) for seat, player in enumerate(view.players)],
        [*betting, *told],
        moves=[Buttons(*(Button(_MOVES[move], "play", move, "primary") for move in game.legal))],
    )


def _showdown(view: View, game: BluffView) -> list[Message]:
    return [
        say("{player} drew {card}", player=name_of(view, seat), card=card)
        for seat, card in enumerate(game.showdown)
    ]


def _recap(view: View) -> list[Line]:
    game = view.game
    assert game
    ending = _told(view, *game.just_played[-1])
    return [ending, *_showdown(view, game), _takings(view, game.results[-1])]


def _staked(pot: int) -> Message:
    return say_counted("{count} chip is staked.", "{count} chips are staked.", pot)


def _takings(view: View, won: tuple[int, ...]) -> Message:
    if not any(won):
        return say("The stakes are returned.")
    taker = name_of(view, won.index(max(won)))
    return say_counted(
        "{player} gains {count} chip.", "{player} gains {count} chips.", max(won), player=taker
    )


def _chips(chips: int) -> Message:
    sign = "−" if chips < 0 else "+" * (chips > 0)
    return say_counted("{sign}{count} chip", "{sign}{count} chips", abs(chips), sign=sign)


def _told(view: View, seat: int, move: str) -> Message:
    player = name_of(view, seat)
    return {
        CHECK: say("{player} checked.", player=player),
        BET: say("{player} bet a chip.", player=player),
        CALL: say("{player} called.", player=player),
        FOLD: say("{player} folded.", player=player),
    }[move]


def _advice(view: View, move: Move) -> Message:
    assert view.game
    chance, label = boldness(view.game, Level.EXPERT), bold(_MOVES[move])
    if chance in (0, 1):
        return say("Expert's choice: {move}", move=label)
    return say(
        "Expert's choice, {percent} of the time: {move}. It varies its play here, so that nobody "
        "can tell its card.",
        percent=say("{number}%", number=round(100 * max(chance, 1 - chance))),
        move=label,
    )


def _dealt(proof: Proof) -> Dealt:
    hands = {position.number: position.held for position in proof.history}
    left, right = name_of(proof.board, 0), name_of(proof.board, 1)
    shown = [
        Small(say("Left: {left} · Right: {right}", left=left, right=right)),
        Text(
            *(say("Hand {number}: {cards}", number=n, cards=short_codes(hands[n])) for n in hands)
        ),
    ]
    method = say(
        "For each hand the secret draws two cards, each on its own from the Jacks, Queens, Kings "
        "and Aces. Folded cards are shown too."
    )
    printed = [f"Hand {number}: {short_codes(held)}" for number, held in hands.items()]
    return Dealt(
        method, shown, Check(verifier.source_of(verifier.bluff), {"hands": len(hands)}, printed)
    )


bluff = TableGame(
    "bluff",
    BluffTable,
    Bluff,
    Description(
        say("Bluff duel"),
        lambda _: say("Ten hands of one hidden card each, and a chip to bluff with."),
        _AIM,
        lambda _: _RULES,
        _scene,
        _dealt,
        say("It is your turn in the bluff duel. Press My hand."),
        hint=lambda view, move: [_advice(view, move)],
        recap=_recap,
    ),
    command="duel",
)


def challenge_to_bluff(tx: Transaction, opponent: Member, pace: Pace) -> Reply:
    if opponent.id == tx.house_id:
        return bluff.begin(tx, Bluff(), Level.EXPERT, solo=True)
    return bluff.begin(tx, Bluff(), Level.EXPERT, invited=opponent, pace=pace)
