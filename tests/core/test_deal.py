from collections import Counter
from datetime import UTC, datetime

from hypothesis import given
from hypothesis import strategies as st

from core.cards import EVERY_CARD, JOKER, STANDARD_DECK, sorted_pack
from core.cards.decks import Deck
from core.cards.draws import below, shuffled
from core.games.daily import Daily
from core.games.deal import Cut
from core.members import Member
from core.missing.audit import Audit

any_cards = st.lists(st.sampled_from(EVERY_CARD), max_size=120)


@given(st.binary(min_size=32, max_size=32))
def test_a_deal_parts_the_deck_into_four_hands_and_four_missing(secret):
    cut = Cut.of(secret.hex())
    assert [len(hand) for hand in cut.hands] == [12] * 4
    assert Counter([*cut.missing, *(card for hand in cut.hands for card in hand)]) == Counter(
        STANDARD_DECK
    )
    assert tuple(Audit.of(cut.dealt, "").missing) == cut.missing


@given(any_cards)
def test_sorting_keeps_every_card_and_orders_by_suit_then_rank(cards):
    def place(card):
        suits = ["Spade", "Club", "Heart", "Diamond"]
        return (4, 0) if card is JOKER else (suits.index(card.suit.singular), card.rank)

    assert (
        list(sorted_pack(cards))
        == sorted(cards, key=place)
        == [*Audit.of(cards, "").pack.elements()]
    )


@given(any_cards, st.sampled_from(Deck), st.integers(1, 8))
def test_held_and_missing_less_surplus_make_the_deck(cards, deck, packs):
    audit = Audit.of(cards, "", deck, packs)
    assert Counter(cards) + Counter(audit.missing) - audit.surplus == deck.cards(packs)
    assert not set(audit.missing) & set(audit.surplus)
    assert audit.missing == sorted(audit.missing, key=EVERY_CARD.index)


def test_deck_sizes():
    assert [deck.cards().total() for deck in Deck] == [52, 54, 32, 36, 24, 48]


def test_a_better_deck_is_suggested_only_when_the_list_nearly_fills_it():
    def fit(cards):
        return Audit.of(cards, "").better_fit()

    for deck in list(Deck)[1:]:
        assert fit(list(deck.cards().elements())[1:]) == (deck, 1)
    assert fit(STANDARD_DECK * 2) == (Deck.STANDARD, 2)
    assert fit(STANDARD_DECK[4:]) is None
    assert fit(STANDARD_DECK[8:13]) is None


def test_every_byte_that_is_kept_gives_each_number_equally_often():
    for limit in range(1, 257):
        kept = 256 - 256 % limit
        source = iter([*range(255, kept - 1, -1), *range(kept)])
        assert Counter(below(limit, source) for _ in range(kept)) == dict.fromkeys(
            range(limit), kept // limit
        )


def test_a_shuffle_favours_no_order():
    counts = Counter(shuffled("abcd", str(seed), "test") for seed in range(24_000))
    assert len(counts) == 24
    # The chi-squared value that 23 degrees of freedom pass 999 times in 1,000.
    assert sum((count - 1000) ** 2 / 1000 for count in counts.values()) < 49.7


def test_the_daily_deal_depends_on_the_day_and_the_installation_alone():
    def deal(secret, member, day, hour):
        return Daily.open(
            secret, Member(member, ""), datetime(2027, 1, day, hour, tzinfo=UTC), 0
        ).cut

    assert deal("ours", 1, 2, 0) == deal("ours", 2, 2, 23)
    assert deal("ours", 1, 2, 23) != deal("ours", 1, 3, 0)
    assert deal("ours", 1, 2, 0) != deal("theirs", 1, 2, 0)


def test_a_daily_from_before_guesses_were_kept_pairs_each_with_its_own_score():
    now = datetime(2070, 1, 1, tzinfo=UTC)
    old = Daily("secret", Member(1, "Mary"), now, tries=(((), 2),))
    wrong = old.cut.dealt[:4]
    assert old.guess(wrong, now).tries == (((), 2), (wrong, 0))
