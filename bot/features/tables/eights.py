"""/eights: the command, and the game's description."""

from functools import partial
from itertools import pairwise

from discord import app_commands

from bot.art import eights_table
from bot.features.lobby.moves import STARTS_IN, Minutes
from bot.features.lobby.proof import Check
from bot.features.tables import parts
from bot.features.tables.description import Dealt, Description, Scene
from bot.features.tables.game import LEVEL, PACE, PACE_NAMES, SOLO, TableGame
from bot.features.tables.screens import LEVEL_NAMES
from bot.runtime.feature import choices, describe
from bot.runtime.replies import Reply
from bot.runtime.request import Transaction
from bot.ui.markup import Line, bold, small
from bot.ui.screen import Block, Button, Buttons, Text
from core.cards import Card, Rank
from core.games import verifier
from core.games.lobby import Pace
from core.games.tables.codes import CARD, Code
from core.games.tables.eights.rules import MOST_SEATS, Eights, EightsTable
from core.games.tables.eights.view import DRAW, PASS, SUIT_MOVES, UNCHOSEN, Deed, EightsView, Event
from core.games.tables.game import Level, Move
from core.games.tables.view import Proof, TableView
from core.messages import Message, listed, say, say_as, say_counted

View = TableView[Eights, EightsView]

_NEWS_ON_THE_BOARD = 6
_OTHER_MOVES = (
    Button(say_as("take a card", "Draw"), "play", DRAW, "primary"),
    Button(say_as("end a turn", "Pass"), "play", PASS, "primary"),
)
_RULES = (
    bold(say("Your turn")),
    say(
        "Play one card of the same suit or the same rank as the top of the pile. Or press "
        "Draw: if the new card fits you may play it at once, and else your turn is over."
    ),
    bold(say("Eights are wild")),
    say("An eight fits on any card, and you then name the suit to match."),
)
_POWERS = (
    bold(say("Special cards")),
    say(
        "A 2 makes the next player draw two cards and miss their turn. A Queen makes them miss "
        "their turn. An Ace turns the order of play round, or between two gives you another turn."
    ),
)


def _terms(rules: Eights) -> Line:
    powers = say("For 2 to 7. Eights are wild, and 2s, Queens and Aces are special.")
    if rules.is_plain:
        powers = say("For 2 to 7. Eights are wild, and no other card is special.")
    if not rules.computers:
        return powers
    taken = say_counted(
        "A computer has {count} of the seats.",
        "Computers have {count} of the seats.",
        rules.computers,
    )
    return listed([powers, taken], "spaces")


def _scene(view: View) -> Scene:
    game = view.game
    assert game
    playable = [(CARD[move], move) for move in game.legal if move in CARD]
    is_reversed = game.direction < 0 and len(view.players) > 2
    named = game.suit if game.top.rank is Rank.EIGHT and view.due else None
    draw = partial(
        eights_table.eights,
        _discards(game),
        game.hand_sizes,
        game.stock,
        named=named,
        turn=view.due[0] if view.due else None,
        reverse=is_reversed,
        viewer=view.seat,
        hand=game.hand,
        playable=[card for card, _ in playable] if game.legal else None,
        drawn=game.fresh,
        computers=parts.computers_at(view),
    )
    facts = [
        say("On the pile: {card}.", card=game.top.short),
        None if named is None else say("The suit to match is {suit}.", suit=named),
        say_counted("{count} card is in the stock.", "{count} cards are in the stock.", game.stock),
        say("Play goes up the list of players.") if is_reversed else None,
    ]
    players = [
        parts.badged(view, seat, say_counted("{count} card", "{count} cards", size))
        for seat, size in enumerate(game.hand_sizes)
    ]
    return Scene(
        say("Crazy Eights"),
        parts.picture(draw, facts, game.hand),
        players,
        [small(line) for line in _news(view, game)],
        _prompt(game, can_play=bool(playable)),
        _moves(game, parts.card_buttons(playable)),
    )


def _discards(game: EightsView) -> list[tuple[int | None, Card]]:
    """The top of the pile, each card with the seat that played it where that is still known."""
    seats = {event.card: event.seat for event in game.events if event.card}
    return [(seats.get(card), card) for card in game.pile[-len(game.hand_sizes) :]]


def _news(view: View, game: EightsView) -> list[Line]:
    """A seat is told all since its last move. A pass after a draw goes without saying."""
    told: list[Line] = []
    last_deed: Deed | None = None
    for event in game.just_played:
        is_news = event.seat != view.seat or event.deed in UNCHOSEN
        if is_news and (last_deed, event.deed) != (Deed.DREW, Deed.PASSED):
            told.append(_told(view, event))
        last_deed = event.deed
    if view.seat is None:
        return told[-_NEWS_ON_THE_BOARD:]
    fresh = () if game.drawn else game.fresh
    if fresh and game.just_played[0][:2] == (view.seat, Deed.PASSED):
        told.insert(0, say("You drew the {card}.", card=fresh[0]))
        fresh = fresh[1:]
    return [*told, say("New in your hand: {cards}", cards=parts.in_code(fresh))] if fresh else told


def _told(view: View, event: Event) -> Message:
    player = parts.name_of(view, event.seat)
    if event.card:
        return say("{player} played the {card}.", player=player, card=event.card)
    if event.suit is not None:
        return say("{player} named {suit}.", player=player, suit=event.suit)
    return {
        Deed.DREW: say("{player} drew a card.", player=player),
        Deed.PASSED: say("{player} passed.", player=player),
        Deed.SKIPPED: say("{player} missed a turn.", player=player),
        Deed.DREW_TWO: say("{player} drew two and missed a turn.", player=player),
    }[event.deed]


def _prompt(game: EightsView, *, can_play: bool) -> Message:
    if game.suit is None:
        return say("Name a suit.")
    if game.drawn:
        return say("You drew the {card}.", card=game.drawn)
    if not can_play:
        return say("No card of yours fits.")
    return say("Match {suit} or {rank}.", suit=game.suit, rank=game.top.rank)


def _moves(game: EightsView, cards: list[Button]) -> list[Block]:
    if game.suit is None:
        suits = (Button(SUIT_MOVES[move], "play", move, "primary") for move in game.legal)
        return [Buttons(*suits)]
    others = (button for button in _OTHER_MOVES if button.arg in game.legal)
    return [Buttons(*cards, *others, per_row=4)]


def _advice(view: View, move: Move) -> Message:
    if move in CARD:
        return say("Expert would play {card}.", card=parts.in_code([CARD[move]]))
    if move in SUIT_MOVES:
        return say("Expert would name {suit}.", suit=bold(SUIT_MOVES[move]))
    if move == PASS:
        return say("Expert would pass.")
    if view.game and len(view.game.legal) > 1:
        return say("Expert would draw, and keep the eight for later.")
    return say("Expert would draw.")


def _dealt(proof: Proof) -> Dealt:
    deal = proof.history[0]
    drawn: list[list[Code]] = [[] for _ in proof.board.players]
    for before, after in pairwise(proof.history):
        for own, old, new in zip(drawn, before.hands, after.hands, strict=True):
            own += [card for card in new if card not in old]
    draws = parts.holdings(proof.board, drawn)
    shown = [
        Text(
            bold(say("Cards dealt")),
            *parts.holdings(proof.board, deal.hands),
            say("The pile began with {card}.", card=parts.short_codes(deal.pile)),
        ),
        *([Text(bold(say("Cards drawn")), *draws)] if draws else []),
    ]
    method = say(
        "The secret shuffles the deck, which is dealt a card at a time from the first seat. It "
        "also shuffles the discards whenever they refill the stock."
    )
    printed = [
        *(
            f"Dealt to seat {seat + 1}: {parts.short_codes(hand)}"
            for seat, hand in enumerate(deal.hands)
        ),
        f"Turned up: {parts.short_codes(deal.pile)}",
        *(
            f"Drawn by seat {seat + 1}: {parts.short_codes(own)}"
            for seat, own in enumerate(drawn)
            if own
        ),
    ]
    arguments = {"seats": len(drawn), "plain": proof.board.rules.is_plain, "moves": proof.moves}
    return Dealt(method, shown, Check(verifier.source_of(verifier.eights), arguments, printed))


eights = TableGame(
    "eights",
    EightsTable,
    Eights,
    Description(
        say("Crazy Eights"),
        _terms,
        say("Be the first with no cards left."),
        lambda rules: _RULES if rules.is_plain else _RULES + _POWERS,
        _scene,
        _dealt,
        say("It is your turn in Crazy Eights. Press My hand."),
        hint=lambda view, move: [_advice(view, move)],
    ),
)


@eights.command(say("Play Crazy Eights with friends or computers: be the first with no cards"))
@describe(
    solo=SOLO,
    level=LEVEL,
    computers=say("How many computer players to add"),
    plain=say("Play without the powers of 2s, Queens and Aces"),
    pace=PACE,
    starts_in=STARTS_IN,
)
@choices(level=LEVEL_NAMES, pace=PACE_NAMES)
def play_eights(
    tx: Transaction,
    solo: bool = False,
    level: str = Level.NORMAL.value,
    computers: app_commands.Range[int, 0, MOST_SEATS - 1] | None = None,
    plain: bool = False,
    pace: str = Pace.LIVE.value,
    starts_in: Minutes | None = None,
) -> Reply:
    return eights.begin(
        tx, Eights(computers, plain), Level(level), solo=solo, starts_in=starts_in, pace=Pace(pace)
    )
