"""The blocks and the form that several games have in common."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from functools import partial

from bot.art import pictures
from bot.runtime.request import Transaction
from bot.store.marks import Marks
from bot.ui.markup import bold, mention, relative_time
from bot.ui.screen import Block, Button, Cards, Code, Download, Field, Form, Small, Text, Words
from core.cards import JOKER, PACK_SUITS, AnyCard, Card, Rank, Suit, classic, listings
from core.errors import RuleError, refusal
from core.games.daily import day_of, end_of
from core.games.deal import EXAMPLE_GUESS, Cut
from core.language import ENGLISH
from core.members import Member, Roster
from core.messages import Listed, Message, listed, say, say_as, say_counted
from core.missing.audit import Audit

_SHARE_AGAIN_AFTER = timedelta(minutes=1)
_NAMESAKES_SHOWN = 11  # a page of the leaderboard, and its caller
_NONE_MISSING = say("No cards are missing.")

GUESS_BUTTON = Button(say_as("button", "Guess"), "guess", style="primary")
_GUESS = Field(
    "cards",
    say("Which four cards are missing?"),
    longest=200,
    hint=say("In any order, as letters or words."),
    example=EXAMPLE_GUESS,
)
GUESS_FORM = Form(say("Name the missing cards"), "guessed", [_GUESS])


def read_guess(tx: Transaction) -> Sequence[AnyCard]:
    from core.reading.reader import named_cards  # slow to import

    try:
        return named_cards(tx.typed("cards"))
    except RuleError as error:
        raise RuleError(
            *error.lines, say("That cost you no guess. Press Guess to try again.")
        ) from None


def share_time(last_shared: datetime | None, tx: Transaction) -> datetime:
    """A double tap on Share posts once. A later press posts again, in case the first was lost."""
    tx.require_audience()
    if last_shared and tx.now - last_shared < _SHARE_AGAIN_AFTER:
        raise refusal("You have just shared this. If it did not appear, try again in a minute.")
    return tx.now


def use_todays_try(tx: Transaction, game: str) -> None:
    """Refuse a second try at a daily game, which a member could get by deleting the first."""
    today = day_of(tx.now)
    if any(Marks(tx.db).count([f"{game}/{today}/{tx.member.id}"], today)):
        when = relative_time(end_of(today))
        raise refusal("You have had today's try. The next is ready {when}.", when=when)


def guesses_left(count: int) -> Message:
    return say_counted("You have {count} guess left.", "You have {count} guesses left.", count)


def for_export(cards: Iterable[AnyCard]) -> str:
    return ENGLISH.text(listed(cards))


def who_is_who(roster: Roster, members: Iterable[Member]) -> Small:
    """A mention for each numbered name, since a number alone tells nobody which one they are."""
    present = (one for one in dict.fromkeys(members) if not one.is_forgotten)
    numbered = [roster.shown(one) for one in present if one in roster.namesakes]
    shown = numbered[-_NAMESAKES_SHOWN:]
    return Small(*(say("{name} is {mention}.", name=one, mention=mention(one)) for one in shown))


def hands(cut: Cut) -> Cards:
    dealt = cut.hands
    told = (
        say("Player {number}: {cards}.", number=number, cards=listed(hand))
        for number, hand in enumerate(dealt, 1)
    )

    def text() -> Iterator[Words | Download]:
        """Two cards to a line, which no phone wraps. The classic lines come as a file."""
        for player, hand in enumerate(dealt, 1):
            yield Text(bold(say("Player {number}", number=player)))
            yield Code(listings.two_to_a_line(hand))
        yield Download(classic.HANDS_FILE, lambda _: classic.text_file(classic.hands(dealt)))

    return Cards(partial(pictures.hands, dealt), listed(told, "spaces"), text)


def sorted_pack(audit: Audit) -> list[Block]:
    size = say_counted(
        "A sorted pack of {count} card.", "A sorted pack of {count} cards.", audit.held.total()
    )
    return [
        Cards(
            partial(pictures.pack, audit.held),
            listed([size, *by_suit(audit.held, PACK_SUITS)], "spaces"),
            lambda: [Code(listings.pack([*audit.pack.elements()]), whole_in=classic.PACK_FILE)],
        ),
        pack_file(audit),
    ]


def pack_file(audit: Audit) -> Download:
    return Download(classic.PACK_FILE, lambda _: classic.pack_file(audit.pack))


def report(audit: Audit) -> list[Block]:
    """The deck with its gaps marked, the classic report under it, and its file."""
    missing = audit.missing
    words: Words
    if missing:
        words = Code(listings.report(audit.name, missing), whole_in=classic.MISSING_FILE)
    else:
        words = Text(_NONE_MISSING)
    draw = partial(pictures.gaps, audit.expected, audit.gaps)
    blocks: list[Block] = [
        Cards(draw, gaps_in_words(audit), lambda: [words], is_spelled_out=True),
        words,
    ]
    if missing:
        blocks.append(Download(classic.MISSING_FILE, lambda _: classic.report_file(missing)))
    return blocks


def gaps_in_words(audit: Audit) -> Listed:
    deck = say("The deck, {deck}, in order of suit and rank.", deck=audit.deck.label)
    gaps = [say("Gaps mark those missing."), *by_suit(audit.gaps, Suit)]
    return listed([deck, *(gaps if audit.gaps else [_NONE_MISSING])], "spaces")


def by_suit(counts: Counter[AnyCard], suits: Iterable[Suit]) -> Iterator[Message]:
    """Short enough for alt text, however many cards there are."""
    rows: dict[Suit, list[Rank | Message]] = {suit: [] for suit in suits}
    for card, count in counts.items():
        if isinstance(card, Card):
            copies = say("{rank} ×{copies}", rank=card.rank, copies=count)
            rows[card.suit].append(copies if count > 1 else card.rank)
    for suit, ranks in rows.items():
        if ranks:
            yield say("{suit}: {ranks}.", suit=suit, ranks=listed(ranks))
    if JOKER in counts:
        yield say("Jokers: {copies}.", copies=counts[JOKER])
