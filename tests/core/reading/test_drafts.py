"""What a draft quotes, how it groups the cards, and what it proposes."""

import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.comments import Comment
from openpyxl.formatting.rule import CellIsRule
from openpyxl.styles import Border, Font, PatternFill, Side

from core.cards import STANDARD_DECK, Rank, Suit
from core.cards.decks import Deck
from core.language import ENGLISH
from core.missing import doubts
from core.reading.reader import named_cards, read_file, read_text
from tests.core.reading.hands import (
    STANDARD,
    can_tap_to,
    code,
    codes,
    draft_of,
    gaps,
    groups,
    read,
    reasons,
    report_on,
)
from tests.core.rosters import as_xlsx

GONE = ("4S", "JH", "9C")
HELD = [card for card in STANDARD_DECK if code(card) not in GONE]
OTHER_SUITS = "\nHearts: all\nClubs: all\nDiamonds: all"
GREEN, RED = (PatternFill("solid", fgColor=colour) for colour in ("C6EFCE", "FFC7CE"))


def checklist(header, held, gone):
    rows = (f"{code(card)},{held if card in HELD else gone}" for card in STANDARD_DECK)
    return "\n".join([f"Card,{header}", *rows])


def grid(held, gone):
    marks = [
        [held if card in HELD else gone for card in STANDARD_DECK[13 * at :][:13]] for at in Suit
    ]
    return [["", *(rank.symbol for rank in Rank)], *([s.plural, *marks[s]] for s in Suit)]


@pytest.mark.parametrize(
    ("text", "missing", "reason"),
    [
        ("Spdes: all" + OTHER_SUITS, "", 'Line 1: I read "Spdes" as "spades".'),
        ("Spades: A too 9, J, Q, K" + OTHER_SUITS, "10S", 'Line 1: I read "too" as "to".'),
        ("Spades: 2 three for five 6-A" + OTHER_SUITS, "", 'Line 1: I read "for" as "four".'),
        ("Spades: A-10, Queen, Kng" + OTHER_SUITS, "JS", 'Line 1: I read "Kng" as "king".'),
        (
            "Spades: all exept 4" + OTHER_SUITS,
            "4S",
            'Line 1: I read "exept" as "except".',
        ),
        (
            "Spades: 2-9\nSubtotal 8" + OTHER_SUITS,
            "10S JS QS KS AS",
            'Line 2: I passed over "Subtotal 8".',
        ),
        ("Spades (12): 2-9" + OTHER_SUITS, "10S JS QS KS AS", "does not match the cards"),
        ("Spades: A 2 3 - 5 6-K" + OTHER_SUITS, "4S", "can be read two ways"),
        ("Spades: ace to five six 7-K" + OTHER_SUITS, "", '"ace to five" can be read two ways'),
        ("Spades: all" + OTHER_SUITS + "\nDog ate: 4S", "4S", 'Line 5: I passed over "Dog ate:".'),
        (codes(STANDARD_DECK) + "\nthe dog ate the 4S", "4S", 'I passed over "dog ate"'),
        ("Missing: 4S JH", "4S JH", "says nothing of 50 others"),
        (checklist("Deck", 1, 0), "4S JH 9C", 'I passed over "Deck: 0"'),
        (checklist("Deck", "Red", "Blue"), "4S JH 9C", 'I passed over "Deck: Blue"'),
        (checklist("Owner", "Club", "Taken home by Sam"), "4S JH 9C", "Owner: Taken home by Sam"),
    ],
    ids=range(15),
)
def test_a_draft_says_why_and_proposes_the_likely_cards(text, missing, reason):
    count = draft_of(text)
    assert reason in "\n".join(reasons(count))
    assert gaps(count) == missing


@pytest.mark.parametrize(
    ("text", "deck", "missing"),
    [
        ("Spades 12, no 4" + OTHER_SUITS, Deck.STANDARD, "4S"),
        ("Spades: all but 4" + OTHER_SUITS + "\nJokers: all", Deck.JOKERS, "4S"),
        ("One of Spades, Two of Spades" + OTHER_SUITS, Deck.STANDARD, codes(STANDARD_DECK[1:12])),
        (checklist("Have (yes/no)", "yes", "no"), Deck.STANDARD, "4S JH 9C"),
        (checklist("Missing?", "", "x"), Deck.STANDARD, "4S JH 9C"),
        (codes(HELD) + "\nMissing: 4S JH 9C", Deck.STANDARD, "4S JH 9C"),
        ("Blue deck\n" + "\n".join(map(str, HELD)), Deck.STANDARD, "4S JH 9C"),
        ("all except QS", Deck.PINOCHLE, "QS"),
    ],
    ids=range(8),
)
def test_a_list_in_which_everything_is_used_needs_no_draft(text, deck, missing):
    count = read(text, deck.cards())
    assert (count.is_plain, gaps(count)) == (True, missing)


def test_all_is_one_pack_where_each_pack_has_its_own():
    text = f"Pack 1\nSpades: all except 4{OTHER_SUITS}\nPack 2\nSpades: all except Q{OTHER_SUITS}"
    assert gaps(draft_of(text, Deck.STANDARD.cards(2))) == "4S QS"


@pytest.mark.parametrize(
    ("text", "offered"),
    [
        ("AS 2S\nDog ate: 4S", {"✓ No mark": "AS 2S", "Dog ate:": "4S"}),
        ("AS (2S) 3S", {"✓ No mark": "AS 3S", "✓ (": "2S"}),
        ("AS ✓\n2S ✗", {"✓ ✓": "AS", "✗": "2S"}),
        ("card,status\nAS,in\n2S,out", {"✓ status: in": "AS", "✓ status: out": "2S"}),
        ('card,note\nAS,"bent, like the\n4S"\nKH,', {"✓ No mark": "KH"}),
    ],
)
def test_cards_that_may_differ_are_in_groups_of_their_own(text, offered):
    assert groups(text).items() >= offered.items()


@pytest.mark.parametrize("text", ["no aces", "aces: none", "keine Asse", "hearts ok, no aces"])
def test_a_list_that_only_rules_out_a_rank_is_silent_on_the_rest(text):
    assert can_tap_to(draft_of(text), [card for card in STANDARD_DECK if card.rank != Rank.ACE])


@pytest.mark.parametrize("pattern", ["{suit} {rank}", "{rank} of {suit}"])
def test_a_list_that_cancels_itself_is_still_a_draft(pattern):
    lines = (pattern.format(suit=suit.plural, rank=rank) for suit in Suit for rank in range(13))
    assert "more often than the deck has them" in reasons(draft_of("\n".join(lines)))[-1]


def test_beside_a_suit_that_is_ok_a_few_cards_may_be_the_missing_ones():
    count = draft_of("Spades ok\nHearts Q\nDiamonds ok\nClubs 4, 9")
    assert reasons(count) == ['Line 1: "Spades ok" can be read two ways.']


def test_a_second_all_may_end_an_exception():
    assert '"except 4S, all hearts" can be' in reasons(draft_of("all except 4S, all hearts"))[0]


def test_a_card_that_is_called_absent_alone_can_still_be_chosen():
    assert [*groups("Missing: 4S JH")] == ["✓ Every other card", "Missing:"]


def test_a_quoted_line_break_adds_no_card():
    text = checklist("Note", "", "").replace("2S,", '2S,"bent, like the\n4S"')
    assert gaps(count := draft_of(text.replace("\n4S,", ""))) == "4S"
    assert len(count.cards) == 51


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("I mislaid 4S JH 9C", HELD),
        ("Spades: 2 3\nthe rest are fine", [*STANDARD_DECK[:2], *STANDARD_DECK[13:]]),
        ("Spades: missing 4\nHearts: missing J\nClubs: missing 9", HELD),
    ],
)
def test_the_cards_that_a_list_is_silent_on_are_a_tap_away(text, cards):
    assert can_tap_to(draft_of(text), cards)


def test_a_menu_has_room_for_every_group_in_any_language():
    count = draft_of(
        "".join(f"{code(card)} ({'z' * n})\n" for n, card in enumerate(STANDARD_DECK, 4))
    )
    assert 20 < len(count.groups) <= 25
    assert sum(len(group.cards) for group in count.groups) >= 52
    assert max(len(ENGLISH.text(doubts.group_cards(one.cards))) for one in count.groups) <= 75


def test_a_drafts_quotes_are_few_short_and_free_of_control_characters():
    lines = reasons(draft_of("AS\n" + "".join(f"\x07\u202e{n}{'z' * 500}\n" for n in range(100))))
    assert lines[-1] == "and 96 more"
    assert all(len(line) < 100 and line.isprintable() for line in lines)


@pytest.mark.parametrize(
    ("how", "look", "name"),
    [
        ("font", Font(strike=True), "struck out"),
        ("fill", RED, "🟥 background"),
        ("comment", Comment("lent", "Ann"), "comment: lent"),
    ],
)
@pytest.mark.parametrize("size", [52, 51])
def test_a_look_sets_a_workbooks_cards_apart(how, look, name, size):
    def mark(sheet):
        for at, card in enumerate(STANDARD_DECK, 2):
            if card not in HELD:
                setattr(sheet[f"A{at}"], how, look)

    book = as_xlsx([["Card"], *([str(card)] for card in STANDARD_DECK[:size])], mark)
    [(found, cards)] = [one for one in groups(book).items() if name in one[0]]
    assert cards == "4S JH 9C"
    assert not found.startswith("✓") or (size, how) in [(51, "fill"), (51, "comment")]


def test_a_grid_of_bare_colours_proposes_the_commoner_one():
    def paint(sheet):
        for row, marks in enumerate(grid(GREEN, RED)[1:], 2):
            for column, fill in enumerate(marks[1:], 2):
                sheet.cell(row, column).fill = fill

    assert groups(as_xlsx(grid(None, None), paint)) == {
        "✓ 🟩 background": codes(HELD),
        "🟥 background": "4S JH 9C",
    }


def test_looks_that_go_by_suit_need_no_draft():
    def paint(sheet):
        for at, card in enumerate(HELD, 1):
            sheet[f"A{at}"].font = Font(color="FF0000" if card.suit % 2 else "000000")

    assert report_on(as_xlsx([[card.short] for card in HELD], paint)) == HELD


def test_a_look_in_a_part_of_a_suits_cell_needs_a_draft():
    red_four = CellRichText("A 2 3 ", TextBlock(InlineFont(color="FF0000"), "4"), " 5")
    count = draft_of(as_xlsx([["Spades", red_four], ["Hearts", "all"]]))
    assert "🟥 text" in reasons(count)[0]


def test_a_cell_that_is_crossed_by_a_border_is_struck_out():
    def cross(sheet):
        sheet["A2"].border = Border(diagonal=Side("thin"), diagonalUp=True)

    assert groups(as_xlsx([["AS"], ["2S"], ["3S"]], cross))["struck out"] == "2S"


def test_colours_that_come_from_rules_need_a_draft():
    def rule(sheet):
        sheet.conditional_formatting.add("A1:A52", CellIsRule("equal", ['"4S"'], fill=RED))

    count = draft_of(as_xlsx([[code(card)] for card in STANDARD_DECK], rule))
    assert "by rules" in reasons(count)[0]


@pytest.mark.parametrize("name", ["missing cards.txt", "lostCards.csv", "fehlende_Karten.txt"])
def test_a_files_name_may_say_that_its_few_cards_are_gone(name):
    count = read_file(b"4S JH 9C", STANDARD, name)
    assert name in reasons(count)[0]
    assert can_tap_to(count, HELD)
    assert read_file(codes(HELD).encode(), STANDARD, name).is_plain


def test_to_in_a_language_that_the_list_does_not_show_is_only_a_guess():
    count = draft_of("Spades ace 2 3 4 5 6 ate 9 10 jack queen king" + OTHER_SUITS)
    assert reasons(count) == ['Line 1: I read "ate" as "to".']
    assert draft_of("♠ 2 t/m 4").cards == report_on("Espadas 2 até 4") == report_on("2S 3S 4S")


def test_two_whole_checklists_that_disagree_each_keep_their_cards():
    def rows(*gone):
        return [["Card", "Have"], *([code(c), "NY"[code(c) not in gone]] for c in STANDARD_DECK)]

    def add_january(sheet):
        sheet.title, january = "September", sheet.parent.create_sheet("January")
        for row in rows(*GONE):
            january.append(row)

    count = draft_of(as_xlsx(rows("4S"), add_january))
    assert [len(group.cards) for group in count.groups] == [51, 1, 49, 3]


def test_a_key_beside_a_grid_is_quoted():
    rows = grid("x", None)
    rows[2] += [None, "x = seen"]
    count = draft_of(as_xlsx(rows))
    assert "x = seen" in reasons(count)[0]
    assert can_tap_to(count, HELD)


def test_a_merged_suit_cell_stands_for_each_of_its_rows():
    rows = [["Suit", "Rank"], ["Spades", "A"], [None, 2], ["Hearts", "K"]]
    assert codes(report_on(as_xlsx(rows, lambda sheet: sheet.merge_cells("A2:A3")))) == "AS 2S KH"


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("AS KH\r\n\n2x QD\rJC", [1, 1, 3, 3, 4]),
        ("card,score\nAS,11\n\nKH,10", [2, 4]),
        ('[\n "AS",\n\n {\n  "id": 1,\n  "card": "KH"\n }\n]', [2, 4]),
        ("Spades:\n2\n3 4", [2, 3, 3]),
    ],
)
def test_each_card_has_its_line(text, lines):
    placed = [one for group in read_text(text).groups if group.is_likely for one in group.placed]
    assert [line for _, line in placed] == lines


def test_a_list_leaves_nothing_behind_for_the_next():
    assert codes(read_text("Spade 4 lost, Spade 5 ✓").cards) == "5S"
    assert codes(read_text("- Spade 4 x2").cards) == "4S 4S"
    assert codes(report_on("Spade 4, Spade 5")) == "4S 5S"


@pytest.mark.parametrize("text", ["Missing: 4S JH 10C 3D", "4s jh 10c 3d?", "maybe 4S, JH 10C 3D!"])
def test_a_guess_is_forgiving(text):
    assert codes(named_cards(text)) == "4S JH 10C 3D"
