"""How one classic game is shown, and how it is proved, wherever it was played."""

from collections.abc import Iterable, Sequence
from functools import partial

from bot.art import pictures
from bot.features.lobby import proof as proofs
from bot.features.lobby import screens as lobby_screens
from bot.features.lobby.proof import Check
from bot.ui import screen as ui
from bot.ui.markup import Line, Plain, bold, markup
from core.cards.draws import stream
from core.games import verifier
from core.games.duel import DUEL_CARDS, Showdown
from core.games.verifier import source_of
from core.members import Member
from core.messages import Message, listed, say, say_counted

_METHOD = say(
    "The commitment is the SHA-256 of the secret's 64 characters. For each game, take the "
    "HMAC-SHA256 of its label followed by /0, with the secret as key. Its first two bytes, each "
    "mod 16, are the left and the right card: from 0, Jack, Queen, King, Ace, each in Clubs, "
    "Diamonds, Hearts, Spades."
)
_EXPLAINED = 3


def pairing(one: Member, other: Member) -> Message:
    return say("{one} against {other}", one=one, other=other)


def closing_buttons(last: Showdown) -> ui.Buttons:
    has_both = not (last.left.is_forgotten or last.right.is_forgotten)
    return ui.Buttons(lobby_screens.REMATCH if has_both else None, lobby_screens.VERIFY)


def one_game(game: Showdown, first: Member | None = None) -> list[ui.Block]:
    told = [
        say(
            "On the left, the {left}. On the right, the {right}.",
            left=game.left_card,
            right=game.right_card,
        )
    ]
    if game.winner:
        told.append(say("The {card} is crowned.", card=game.card_of(game.winner)))
    alt = listed(told, "spaces")
    draw = partial(pictures.duel, game.left_card, game.right_card, winner=_winning_side(game))
    return [
        ui.Small(say("Left: {left} · Right: {right}", left=game.left, right=game.right)),
        ui.Cards(draw, alt, lambda: [ui.Text(*game.lines(first))], is_spelled_out=True),
        ui.Text(*game.drawn(first), *map(bold, game.verdict())),
    ]


def decided_games(games: Sequence[Showdown], lines: Iterable[Line]) -> ui.Cards:
    """Up to eight games side by side, for a screen that tells them in words as well."""
    pairs = [(game.left_card, game.right_card, _winning_side(game) or 0) for game in games]
    told = (
        say("{number}: {left} loses to {right}.", number=number, left=left, right=right)
        if side
        else say("{number}: {left} beats {right}.", number=number, left=left, right=right)
        for number, (left, right, side) in enumerate(pairs, 1)
    )
    alt = listed(told, "spaces")
    return ui.Cards(
        partial(pictures.duels, pairs), alt, lambda: [ui.Text(*lines)], is_spelled_out=True
    )


def proof(
    secret: str,
    games: Sequence[Showdown],
    setting: Sequence[Plain] = (),
    check: Check | None = None,
) -> ui.Screen:
    """`setting` is what else went into the draws. Without a `check`, each game's cards are."""
    in_full: list[Plain] = [_METHOD, *setting]
    for game in games:
        in_full += ["", say("Label: {label}", label=game.label), *_derivation(secret, game)]
    last = games[-_EXPLAINED:]
    which = say_counted(
        "The last {shown} of {count} game:",
        "The last {shown} of {count} games:",
        len(games),
        shown=len(last),
    )
    shown = [ui.Small(which if last != games else None), *(_explained(secret, one) for one in last)]
    method = ui.Small(_METHOD, *setting[:1])
    return proofs.screen(secret, shown, method, in_full, check or _check_of(games))


def _check_of(games: Sequence[Showdown]) -> Check:
    printed = [
        f"{game.label}: {game.card_of(game.left).short} {game.card_of(game.right).short}"
        for game in games
    ]
    return Check(source_of(verifier.duels), {"labels": [game.label for game in games]}, printed)


def _explained(secret: str, game: Showdown) -> ui.Text:
    label = markup("{} `{}`", bold(say("Label:")), game.label)
    return ui.Text(label, *_derivation(secret, game))


def _derivation(secret: str, game: Showdown) -> list[Message]:
    left, right = (
        {"byte": byte, "index": byte % len(DUEL_CARDS), "player": one, "card": game.card_of(one)}
        for one, byte in zip((game.left, game.right), stream(secret, game.label), strict=False)
    )
    return [
        say("Left: byte {byte} gives {index}, so {player} drew {card}.", **left),
        say("Right: byte {byte} gives {index}, so {player} drew {card}.", **right),
    ]


def _winning_side(game: Showdown) -> int | None:
    return (game.left, game.right).index(game.winner) if game.winner else None
