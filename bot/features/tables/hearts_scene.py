"""What a screen shows of a hand of Hearts."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from bot.art import hearts_table
from bot.art.seats import SEAT_EMOJI
from bot.features.tables import parts
from bot.features.tables.description import Scene
from bot.ui.markup import Line, bold, small
from bot.ui.screen import Buttons, Menu, Option
from core.games.tables.codes import CARD, CODE, cards
from core.games.tables.hearts.rules import Hearts, Length
from core.games.tables.hearts.view import CARDS_PASSED, SEATS, TRICKS, HeartsView, Passing, Play
from core.games.tables.view import TableView
from core.messages import Listed, Message, listed, say, say_counted

View = TableView[Hearts, HeartsView]

_PASSES = {
    Passing.LEFT: say("Three cards are passed to the left."),
    Passing.RIGHT: say("Three cards are passed to the right."),
    Passing.ACROSS: say("Three cards are passed across."),
}


def scene(view: View) -> Scene:
    game = view.game
    assert game
    title = say("Hearts, hand {number}", number=game.number)
    if view.rules.length is Length.FOUR_HANDS:
        title = say("Hearts, hand {number} of 4", number=game.number)
    return _passing(view, game, title) if game.is_passing else _playing(view, game, title)


def _passing(view: View, game: HeartsView, title: Message) -> Scene:
    done = [seat for seat in range(SEATS) if seat not in view.due]
    draw = partial(
        hearts_table.hearts_passing,
        game.passing,
        viewer=view.seat or 0,
        passed=done,
        hand=game.hand + game.passed,
        chosen=game.passed,
        computers=parts.computers_at(view),
    )
    gone = say("You passed {cards}.", cards=parts.short(game.passed)) if game.passed else None
    to = parts.name_of(view, ((view.seat or 0) + game.passing) % SEATS)
    options = [Option(card.short, CODE[card], card) for card in game.hand]
    menu = Menu(
        say("Choose three cards to pass"),
        "play",
        options,
        takes=range(CARDS_PASSED, CARDS_PASSED + 1),
    )
    return Scene(
        title,
        parts.picture(draw, [_PASSES[game.passing], gone], game.hand),
        _totals(view),
        prompt=say("Pass three cards to {player}.", player=to),
        moves=[menu] if game.legal else [],
    )


def _playing(view: View, game: HeartsView, title: Message) -> Scene:
    is_over = len(game.results) == game.number
    # The last trick plays itself, so the one in the middle is still the last that anyone chose.
    trick = game.finished_trick(TRICKS - 1).plays if is_over else game.trick
    last, legal = game.last_trick, cards(game.legal)
    received = game.received if len(game.played) < SEATS else ()
    draw = partial(
        hearts_table.hearts,
        trick,
        viewer=view.seat or 0,
        turn=view.due[0] if view.due else None,
        last_trick=last.plays if last else (),
        taker=last.winner if last else None,
        hand=game.hand,
        playable=legal or None,
        received=received,
        computers=parts.computers_at(view),
    )
    if is_over:
        shown = parts.picture(draw, _last_tricks(view, game, _plays), (), is_spelled_out=True)
        news = [
            *map(small, _last_tricks(view, game, _by_colour)),
            *_news(view, game),
            *_last_hand(view, game),
        ]
        return Scene(title, shown, _totals(view), news)
    facts = [
        say("Last trick: {plays}.", plays=_plays(view, last.plays)) if last else None,
        say("This trick: {plays}.", plays=_plays(view, trick)) if trick else None,
        say("You were passed {cards}.", cards=parts.short(received)) if received else None,
    ]
    if not any(facts):
        facts = [say("No card has been played yet.")]
    shown = parts.picture(draw, facts, game.hand)
    players = _totals(view, game.taken)
    buttons = Buttons(*parts.card_buttons((CARD[move], move) for move in game.legal), per_row=4)
    return Scene(title, shown, players, _news(view, game), _prompt(game), [buttons])


def _plays(view: View, plays: Iterable[Play]) -> Listed:
    return listed(
        say("{player}: {card}", player=parts.name_of(view, seat), card=card.short)
        for seat, card in plays
    )


def _by_colour(view: View, plays: Iterable[Play]) -> Listed:
    """Short enough for one line of a phone. The list of players says whose each colour is."""
    pairs = (f"{SEAT_EMOJI[seat]}\N{WORD JOINER}{card.short}" for seat, card in plays)
    return listed(pairs, "spaces")


def _points(points: int) -> Message:
    return say_counted("{count} point", "{count} points", points)


def _prompt(game: HeartsView) -> Message:
    if not game.trick:
        return say("Begin the trick.")
    led = game.trick[0].card.suit
    if any(card.suit is led for card in game.hand):
        return say("Follow {suit}.", suit=led)
    return say("You have no {suit}, so play another suit.", suit=led)


def _news(view: View, game: HeartsView) -> list[Line]:
    if game.moon_shooter is not None:
        return [say("{player} shot the moon!", player=parts.name_of(view, game.moon_shooter))]
    if not (last := game.last_trick) or not view.due:
        return []
    taker = parts.name_of(view, last.winner)
    if not last.points:
        return [say("{player} took the last trick.", player=taker)]
    return [
        say_counted(
            "{player} took the last trick, with {count} point.",
            "{player} took the last trick, with {count} points.",
            last.points,
            player=taker,
        )
    ]


def _last_hand(view: View, game: HeartsView) -> list[Line]:
    """The hand's own points, where they differ from the totals that follow."""
    heading = bold(say("Hand {number}", number=game.number))
    return [heading, *_hands_points(view, game), bold(say("In all"))] if game.number > 1 else []


def _hands_points(view: View, game: HeartsView) -> list[Message]:
    return [
        say_counted(
            "{player}: {count} point",
            "{player}: {count} points",
            taken,
            player=parts.name_of(view, seat),
        )
        for seat, taken in enumerate(game.results[-1])
    ]


def _last_tricks(
    view: View, game: HeartsView, spelled: Callable[[View, Iterable[Play]], Listed]
) -> list[Message]:
    told = []
    for number in (TRICKS - 1, TRICKS):
        plays, winner, points = game.finished_trick(number)
        facts = {"number": number, "plays": spelled(view, plays)}
        told.append(
            say("Trick {number} played itself: {plays}.", **facts)
            if number == TRICKS
            else say("Trick {number}: {plays}.", **facts)
        )
        told.append(
            say_counted(
                "{player} took it, with {count} point.",
                "{player} took it, with {count} points.",
                points,
                player=parts.name_of(view, winner),
            )
        )
    return told


def recap(view: View) -> list[Line]:
    game = view.game
    assert game
    return [
        *_last_tricks(view, game, _by_colour),
        *_news(view, game),
        listed(_hands_points(view, game)),
    ]


def _totals(view: View, in_this_hand: Sequence[int] = (0,) * SEATS) -> list[Line]:
    scores = enumerate(player.score for player in view.players)
    return [parts.badged(view, seat, _points(score + in_this_hand[seat])) for seat, score in scores]
