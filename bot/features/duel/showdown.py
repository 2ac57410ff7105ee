"""How one classic game is shown, and how it is proved, wherever it was played."""

from collections.abc import Iterable, Sequence
from functools import partial

from bot import art
from bot.ui.markup import Line, bold, markup
from bot.ui.screen import (
    Block,
    Button,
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
from core.members import Member

_METHOD = (
    "The commitment is the SHA-256 of the secret's 64 characters. For each game, take the "
    "HMAC-SHA256 of its label followed by /0, with the secret as key. Its first two bytes, each "
    "mod 16, are the left and the right card: from 0, Jack, Queen, King, Ace, each in Clubs, "
    "Diamonds, Hearts, Spades."
)
_EXPLAINED = 3


def committed(secret: str) -> Small:
    return Small(markup("Commitment: `{}`", commitment(secret)))


def closing_buttons(last: Showdown) -> Buttons:
    has_both = not (last.left.is_forgotten or last.right.is_forgotten)
    rematch = Button("Rematch", "rematch", style="primary") if has_both else None
    return Buttons(rematch, Button("Verify", "verify"))


def one_game(game: Showdown, first: Member | None = None) -> list[Block]:
    alt = f"On the left, the {game.left_card}. On the right, the {game.right_card}."
    if game.winner:
        alt += f" The {game.card_of(game.winner)} is crowned."
    draw = partial(art.duel, game.left_card, game.right_card, winner=_winning_side(game))
    return [
        Small(f"Left: {game.left.name} · Right: {game.right.name}"),
        Cards(draw, alt, lambda: [Text(*game.lines(first))], is_spelled_out=True),
        Text(*game.drawn(first), *map(bold, game.verdict())),
    ]


def decided_games(games: Sequence[Showdown], lines: Iterable[Line]) -> Cards:
    """Up to eight games side by side, for a screen that tells them in words as well."""
    pairs = [(game.left_card, game.right_card, _winning_side(game) or 0) for game in games]
    alt = " ".join(
        f"{number}: {left} {'loses to' if side else 'beats'} {right}."
        for number, (left, right, side) in enumerate(pairs, 1)
    )
    return Cards(partial(art.duels, pairs), alt, lambda: [Text(*lines)], is_spelled_out=True)


def proof(secret: str, games: Sequence[Showdown], setting: Sequence[str] = ()) -> Screen:
    """The secret, and how the cards follow from it. `setting` is what else went into the draws."""

    def whole() -> bytes:
        head = [f"Secret: {secret}", f"Commitment: {commitment(secret)}", "", _METHOD, *setting]
        body = (
            line
            for game in games
            for line in ("", f"Label: {game.label}", *_derivation(secret, game))
        )
        return text_file((*head, *body))

    shown = games[-_EXPLAINED:]
    return Screen(
        Heading("Check it yourself"),
        Text(markup("Secret: `{}`", secret)),
        committed(secret),
        Divider(),
        Small(f"The last {len(shown)} of {len(games)} games:") if shown != games else None,
        *(_explained(secret, game) for game in shown),
        Divider(),
        Small(_METHOD, *setting[:1]),
        Download("proof.txt", whole) if len(games) > 1 or setting else None,
    )


def _explained(secret: str, game: Showdown) -> Text:
    return Text(markup("**Label:** `{}`", game.label), *_derivation(secret, game))


def _derivation(secret: str, game: Showdown) -> list[str]:
    sides = zip(
        ("Left", "Right"), (game.left, game.right), stream(secret, game.label), strict=False
    )
    return [
        f"{side}: byte {byte} gives {byte % len(DUEL_CARDS)}, "
        f"so {player.name} drew {game.card_of(player)}."
        for side, player, byte in sides
    ]


def _winning_side(game: Showdown) -> int | None:
    return (game.left, game.right).index(game.winner) if game.winner else None
