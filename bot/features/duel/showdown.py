"""How one classic game is shown, and how it is proved, wherever it was played."""

from collections.abc import Iterable, Sequence
from functools import partial

from bot import art
from bot.features.lobby import screens as lobby_screens
from bot.ui.markup import Line, Markup, Plain, bold, markup
from bot.ui.screen import (
    Block,
    Buttons,
    Cards,
    Divider,
    Download,
    Heading,
    Screen,
    Small,
    Text,
)
from core.cards.classic import text_file
from core.cards.draws import commitment, stream
from core.games.duel import DUEL_CARDS, Showdown
from core.language import Language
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


def committed(secret: str) -> Small:
    return lobby_screens.committed(commitment(secret))


def closing_buttons(last: Showdown) -> Buttons:
    has_both = not (last.left.is_forgotten or last.right.is_forgotten)
    return Buttons(lobby_screens.REMATCH if has_both else None, lobby_screens.VERIFY)


def one_game(game: Showdown, first: Member | None = None) -> list[Block]:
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
    draw = partial(art.duel, game.left_card, game.right_card, winner=_winning_side(game))
    return [
        Small(say("Left: {left} · Right: {right}", left=game.left, right=game.right)),
        Cards(draw, alt, lambda: [Text(*game.lines(first))], is_spelled_out=True),
        Text(*game.drawn(first), *map(bold, game.verdict())),
    ]


def decided_games(games: Sequence[Showdown], lines: Iterable[Line]) -> Cards:
    """Up to eight games side by side, for a screen that tells them in words as well."""
    pairs = [(game.left_card, game.right_card, _winning_side(game) or 0) for game in games]
    told = (
        say("{number}: {left} loses to {right}.", number=number, left=left, right=right)
        if side
        else say("{number}: {left} beats {right}.", number=number, left=left, right=right)
        for number, (left, right, side) in enumerate(pairs, 1)
    )
    alt = listed(told, "spaces")
    return Cards(partial(art.duels, pairs), alt, lambda: [Text(*lines)], is_spelled_out=True)


def proof(secret: str, games: Sequence[Showdown], setting: Sequence[Plain] = ()) -> Screen:
    """The secret, and how the cards follow from it. `setting` is what else went into the draws."""

    def whole(language: Language) -> bytes:
        digest = say("Commitment: {digest}", digest=commitment(secret))
        lines: list[Plain] = [_secret_line(secret), digest, "", _METHOD, *setting]
        for game in games:
            lines += ["", say("Label: {label}", label=game.label), *_derivation(secret, game)]
        return text_file(map(language.text, lines))

    shown = games[-_EXPLAINED:]
    which = say_counted(
        "The last {shown} of {count} game:",
        "The last {shown} of {count} games:",
        len(games),
        shown=len(shown),
    )
    return Screen(
        Heading(say("Check it yourself")),
        Text(_secret_line(_code(secret))),
        committed(secret),
        Divider(),
        Small(which) if shown != games else None,
        *(_explained(secret, game) for game in shown),
        Divider(),
        Small(_METHOD, *setting[:1]),
        Download("proof.txt", whole) if len(games) > 1 or setting else None,
    )


def _code(text: str) -> Markup:
    return markup("`{}`", text)


def _secret_line(secret: Line) -> Message:
    return say("Secret: {secret}", secret=secret)


def _explained(secret: str, game: Showdown) -> Text:
    label = markup("{} {}", bold(say("Label:")), _code(game.label))
    return Text(label, *_derivation(secret, game))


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
