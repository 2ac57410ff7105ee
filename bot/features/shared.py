"""The blocks and the form that several games have in common."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from functools import partial

from bot import art
from bot.runtime.request import Transaction
from bot.ui.markup import bold, markup, mention
from bot.ui.screen import Block, Cards, Code, Download, Field, Form, Small, Text, Words
from core.cards import PACK_SUITS, AnyCard, Card, Suit, classic
from core.errors import RuleError
from core.games.deal import Cut
from core.members import Member, Roster
from core.missing.audit import Audit
from core.reading import named_cards
from core.wording import counted

_SHARE_AGAIN_AFTER = timedelta(minutes=1)
_NAMESAKES_SHOWN = 11  # a page of the leaderboard, and its caller

GUESS_FORM = Form(
    "Name the missing cards",
    "guessed",
    [
        Field(
            "cards",
            "Which four cards are missing?",
            longest=200,
            hint="In any order, as letters or words.",
            example="4S JH 10C 3D",
        )
    ],
)


def read_guess(tx: Transaction) -> Sequence[AnyCard]:
    try:
        return named_cards(tx.typed("cards"))
    except RuleError as error:
        raise RuleError(*error.lines, "That cost you no guess. Press Guess to try again.") from None


def share_time(last_shared: datetime | None, tx: Transaction) -> datetime:
    """A double tap on Share posts once. A later press posts again, in case the first was lost."""
    if last_shared and tx.now - last_shared < _SHARE_AGAIN_AFTER:
        raise RuleError("You have just shared this. If it did not appear, try again in a minute.")
    return tx.now


def listed(cards: Iterable[AnyCard]) -> str:
    return ", ".join(map(str, cards))


def who_is_who(roster: Roster, members: Iterable[Member]) -> Small:
    """A mention for each numbered name, since a number alone tells nobody which one they are."""
    present = (one for one in dict.fromkeys(members) if not one.is_forgotten)
    numbered = [roster.shown(one) for one in present if one in roster.namesakes]
    shown = numbered[-_NAMESAKES_SHOWN:]
    return Small(*(markup("{} is {}.", one.name, mention(one)) for one in shown))


def hands(cut: Cut) -> Cards:
    dealt = cut.hands
    alt = " ".join(f"Player {player}: {listed(hand)}." for player, hand in enumerate(dealt, 1))

    def text() -> Iterator[Words | Download]:
        """Two cards to a line, which no phone wraps. The classic lines come as a file."""
        for player, hand in enumerate(dealt, 1):
            pairs = zip(hand[::2], hand[1::2], strict=True)
            yield Text(bold(f"Player {player}"))
            yield Code(f"{left.classic + ',':<12}{right.classic}" for left, right in pairs)
        yield Download(classic.HANDS_FILE, lambda: classic.text_file(classic.hands(dealt)))

    return Cards(partial(art.hands, dealt), alt, text)


def sorted_pack(audit: Audit) -> list[Block]:
    alt = f"A sorted pack of {counted(audit.held.total(), 'card')}. "
    return [
        Cards(
            partial(art.pack, audit.held),
            alt + _by_suit(audit.held, PACK_SUITS),
            lambda: [Code(classic.pack(audit.pack.elements()), whole_in=classic.PACK_FILE)],
        ),
        pack_file(audit),
    ]


def pack_file(audit: Audit) -> Download:
    return Download(classic.PACK_FILE, lambda: classic.pack_file(audit.pack))


def report(audit: Audit) -> list[Block]:
    """The deck with its gaps marked, the classic report under it, and its file."""
    missing = audit.missing
    lines = classic.report(audit.name, missing)
    words: Words = Code(lines, whole_in=classic.MISSING_FILE) if missing else Text(*lines)
    gaps = f"Gaps mark those missing. {_by_suit(audit.gaps, Suit)}" if missing else lines[0]
    alt = f"The deck, {audit.deck.label}, in order of suit and rank. {gaps}"
    draw = partial(art.gaps, audit.expected, audit.gaps)
    blocks: list[Block] = [Cards(draw, alt, lambda: [words], is_spelled_out=True), words]
    if missing:
        blocks.append(Download(classic.MISSING_FILE, lambda: classic.report_file(missing)))
    return blocks


def _by_suit(counts: Counter[AnyCard], suits: Iterable[Suit]) -> str:
    """Short enough for alt text, however many cards there are."""
    rows: dict[str, list[str]] = {suit.plural: [] for suit in suits}
    for card, count in counts.items():
        if isinstance(card, Card):
            rows[card.suit.plural].append(card.rank.word + (f" ×{count}" if count > 1 else ""))
        else:
            rows["Jokers"] = [str(count)]
    return " ".join(f"{row}: {', '.join(ranks)}." for row, ranks in rows.items() if ranks)
