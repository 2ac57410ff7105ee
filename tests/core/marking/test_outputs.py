import random

import pytest

from core.cards import STANDARD_DECK, classic, sorted_pack
from core.games.deal import Cut
from core.games.duel import Showdown
from core.games.trick import Setup, Trick
from core.language import ENGLISH
from core.marking import mark_upload
from core.members import Member
from tests.core.marking import students
from tests.core.marking.students import LONG, QUESTION, SHORT, SOURCE, numbered, reveal, table

GONE = ["Spade 4", "Heart J", "Club 10", "Diamond 3"]
HELD = [card for card in SHORT if card not in GONE]
TRICK = "\n".join(students.trick(random.Random(3)))
DRAWS = "Mary drew King of Hearts\nJack drew Ace of Diamonds\n"
WIN = f"{DRAWS}Jack wins the game!\n"


def deal(pack=HELD, missing=GONE):
    heading = "The Missing Cards of 20-Arid-7:"
    return "\n".join(["The Pack Cards are:", *numbered(pack), heading, *numbered(missing)])


def hands(cards=HELD, label="Player{}: ", joint=", "):
    return "".join(f"{label.format(at + 1)}{joint.join(cards[at::4])}\n" for at in range(4))


def numbered_hands(label="Player {}:"):
    return "".join("\n".join([label.format(at + 1), *numbered(HELD[at::4]), ""]) for at in range(4))


def uneven_hands(label):
    return "".join(f"{label} {at + 1}: {', '.join(HELD[13 * at :][:13])}\n" for at in range(4))


def marked(text, name="output.txt", encoding="utf-8"):
    [row] = mark_upload(name, text.encode(encoding))
    return row.mark.result, row.mark.line, ENGLISH.text(row.mark.detail or "")


def without_answers(text):
    for answer in "012":
        text = text.replace(f"{QUESTION}{answer}\n", QUESTION)
    return text


def from_one(text):
    for number in (2, 1, 0):
        text = text.replace(f"Column {number}", f"Column {number + 1}")
        text = text.replace(f"?: {number}", f"?: {number + 1}")
    return text.replace("(0, 1, or 2)", "(1, 2, or 3)")


def named(first, second):
    return f"First player's name: {first}\nEnter the second name\n\n{second}\n"


def played(rounds=3, dealt=10, place=1, pile=LONG[:21]):
    """A trick whose named column is picked up at that place."""
    lines = []
    for answer in [1, 2, 1, 0][:rounds]:
        lines += [*table(pile), f"{QUESTION}{answer}"]
        order = [column for column in range(3) if column != answer]
        order.insert(place, answer)
        pile = [card for column in order for card in pile[column::3]]
    return "\n".join(lines + reveal(pile[:dealt], pile[10]))


def unnumbered(text):
    text = text.replace("(0, 1, or 2)", "").replace("(1, 2, or 3)", "")
    return "\n".join(line for line in text.split("\n") if "Column" not in line)


CORRECT = {
    "prompts with no colon": f"Enter first name Mary\nEnter Player 2 Jack\n{WIN}",
    "unanswered prompts with no colon": f"Enter Player One\nEnter Player Two\n{WIN}",
    "the names that were typed": named("Jack", "mary") + WIN,
    "only first names are read": named("Mary Lee", "Jack Ray") + WIN,
    "namesakes who were typed": named("Jack", "Jack") + WIN.replace("Mary", "Jack"),
    "the student's own name above": f"Name: Al\nName of course: CS\n{WIN}",
    "the loser is told": f"{WIN}Mary loses.",
    "a draw without its article": DRAWS.replace("Ace", "King") + "The game is draw",
    "a clean exit": f"{WIN}Error: type y or n\nProcess finished with exit code 0",
    "a deck that is one short": "\n".join([*LONG[:51], TRICK]),
    "columns from 0, unsaid": unnumbered(played()),
    "columns from 1, unsaid": unnumbered(from_one(played())),
    "a deal on one line": deal().replace("\n", " "),
    "a deal with no spaces": deal().replace(" ", ""),
    "spaced labels": deal().replace("Card1", "Card 1").replace(":", " :"),
    "the hands first": f"Player1: {', '.join(HELD[::2])}\nPlayer2: {', '.join(HELD[1::2])}\n"
    + deal(),
    "four hands": hands() + deal(),
    "numbered hands": numbered_hands() + deal(),
    "numbered hands in a sentence": numbered_hands("The Cards of Player {} are:") + deal(),
    "four names are asked for": "".join(f"Name of player {n}: Al\n" for n in "1234") + deal(),
    "many warnings first": "a.cpp:12:5: warning: unused variable\n" * 40 + deal(),
    "a deck with one card twice": "\n".join([LONG[1], *LONG[1:], TRICK]),
    "the deck before and after shuffling": "\n".join([*LONG, "Shuffled:", *LONG[::-1], TRICK]),
    "hands a card to a line": hands(label="Hand of player {}\n---\n", joint="\n") + deal(),
    "hands of named players": hands(label="Seat {}: ") + deal(),
    "hands after the deck": "\n".join([*SHORT, hands(), deal()]),
    "hands and what is left": f"{hands()}Left over: {', '.join(GONE)}\n{deal()}",
    "hands card by card": "".join(f"Player {at % 4} gets {c}\n" for at, c in enumerate(HELD))
    + deal(),
    "two runs with hands": f"{hands()}{deal()}\n{hands(SHORT[4:])}{deal(SHORT[4:], SHORT[:4])}",
    "a message about the file": deal() + "\nThe missing cards are in missingCards.txt",
    "the file shown after": deal() + "\n$ cat missingCards.txt\n" + "\n".join(numbered(GONE, " ")),
    "no last line break": deal(missing=GONE[:1] + GONE[2:] + GONE[1:2]) + "Press any key . . .",
    "a prompt after the last card": deal() + "al@lab:~$ ",
    "a build tool's prefix": "\n".join(f"[java] {line}" for line in deal().split("\n")),
    "a student called Jack Spade": deal().replace("20-Arid-7", "Jack Spade"),
    "a pack in two columns": "\n".join(
        ["The Pack Cards are:", *map("{}  {}".format, numbered(HELD)[:24], numbered(HELD)[24:])]
    )
    + "".join(deal().partition("\nThe Missing")[1:]),
    "a warning within the pack": deal().replace("Card7", "warning: missing font\nCard7"),
    "colours": WIN.replace("King", "\x1b[31mKing").replace("Hearts", "Hearts\x1b[0m"),
    "the rules told first": f"The higher card wins the game!\nIf equal, the game is a draw.\n{WIN}",
    "a tally": f"{WIN}Mary wins: 0\nJack wins: 1",
    "namesakes": WIN.replace("Mary", "Jack"),
    "a name within the other": WIN.replace("Mary", "Mary Jack"),
    "a player called King of Hearts": WIN.replace("Jack", "King of Hearts"),
    "a player called Highest Roller": WIN.replace("Jack", "Highest Roller"),
    "a duel on one line": WIN.replace("\n", " "),
    "full stops": WIN.replace("s\n", "s. "),
    "a compiler's warning": f"a.cpp:3: warning\n 3 | int x;\n 4 | void f() {{\n 5 | }}\n{WIN}",
    "an answer on its own line": TRICK.replace("?: ", "?:\n> "),
    "a refused answer": TRICK.replace(QUESTION, f"{QUESTION}7\n{QUESTION}"),
    "a refused answer, in other words": TRICK.replace(QUESTION, f"{QUESTION}3\nTry again: "),
    "columns from 1": from_one(TRICK),
    "no headings": "\n".join(line for line in TRICK.split("\n") if "Column" not in line),
    "cards run together": TRICK.replace(" ", ""),
    "the first of the ten on the line before": TRICK.replace("card...\n", "card..."),
    "the secret card in other words": TRICK.replace("card is:", "card is the"),
    "the deck in rows of three": "\n".join(["Deck (y/n)?", *table(LONG)[2:], TRICK]),
    "the ten under a colon": TRICK.replace("Finding secret card...", "Finding the secret card:"),
    "the ten with labels": "\n".join(
        [*TRICK.split("\n")[:-11], *numbered(TRICK.split("\n")[-11:-1]), TRICK.split("\n")[-1]]
    ),
    "a Markdown fence": f"```\n{TRICK}\n```",
}


@pytest.mark.parametrize("case", CORRECT)
def test_what_is_no_fault(case):
    assert marked(CORRECT[case]) == ("Correct", None, "")


WRONG = {
    "the same hand four times": (
        hands([c for c in HELD[:12] for _ in "1234"]) + deal(),
        2,
        "twice",
    ),
    "uneven hands": (uneven_hands("Hand") + deal(), 1, "12 cards, not 13"),
    "a table of one card": (played(pile=LONG[:1] * 21), 3, "repeats, such as 2 of Spades"),
    "a deck of one card": ("\n".join([*LONG[:1] * 52, TRICK]), 1, "repeats, such as 2 of Spades"),
    "an 11 in the deck": ("\n".join([*LONG, ""]).replace("Jack", "11") + TRICK, 10, "no such card"),
    "another deal's hands": (hands(SHORT[4:]) + deal(), 1, "in a hand, but not in the pack"),
    "a hand that is short": (hands(HELD[:-1]) + deal(), 4, "Diamond A is in the pack, but in no"),
    "named players' hands": (hands([*HELD[:-1], HELD[0]], "Seat {}: ") + deal(), 4, "dealt twice"),
    "numbered hands": (
        "".join(f"Player {at}\n" + "\n".join([*numbered(HELD[:12]), ""]) for at in "1234") + deal(),
        15,
        "Spade 2 is dealt twice",
    ),
    "hands on the pack's line": ((hands(SHORT[4:]) + deal()).replace("\n", " "), 1, "in a hand"),
    "an 11 in a hand": (hands().replace("Spade J", "Spade 11") + deal(), 1, "no such card"),
    "a Jack as 11": (deal().replace("Spade J", "Spade 11"), 10, "no such card"),
    "a missing 11": (deal().replace("Heart J", "Heart 11"), 52, "no such card"),
    "a card with no rank": (deal().replace("Spade J", "Spade"), 10, "no such card"),
    "a null card": (deal().replace("Spade J", "null"), 10, "no such card"),
    "a 14 drawn": (WIN.replace("Ace", "14"), 2, "no such card"),
    "an Ace as 1": (played().replace("Ace", "1"), 7, "no such card"),
    "a rank never set": (played().replace("Ace", "32767"), 7, "no such card"),
    "six rows": ("\n".join([*table(LONG[:18]), f"{QUESTION}0"] * 3), 3, "seven rows"),
    "two rounds alone": (played(rounds=2), 22, "three tables"),
    "two rounds after a prompt": ("$ ./trick\nPick a card.\n" + played(2), 24, "three tables"),
    "two rounds, piped": (without_answers(played(rounds=2)), 20, "three tables"),
    "a duplicate in the pack": (deal([HELD[0], *HELD[:47]]), 3, "Spade 2 is listed twice"),
    "a duplicate after a gap": (deal([*HELD[1:], HELD[47]]), 2, "Diamond A is listed twice"),
    "a duplicate missing card": (deal(missing=[*GONE[:3], "Spade 4"]), 54, "4 is listed twice"),
    "a duplicate in a redeal": (
        played()
        .replace("Ace of Spades", "*", 1)
        .replace("Ace of Spades", LONG[0])
        .replace("*", "Ace of Spades"),
        14,
        "2 of Spades is listed twice",
    ),
    "a reversed pack": (deal(HELD[::-1]), 2, '"Card1: Spade 2"'),
    "a card twice": (deal([*HELD[:9], HELD[8], *HELD[10:]]), 11, '"Card10: Spade Q"'),
    "a missing card in the pack": (deal([*HELD[:47], "Spade 4"]), 49, '"Card48: Diamond A"'),
    "all 52": (deal(SHORT), 4, '52 cards, not 48. This line should be "Card3: Spade 5"'),
    "both win": (f"{WIN}Mary wins the game!", 4, "Jack wins"),
    "a draw and a win": (
        WIN.replace("Ace", "King").replace("Jack wins", "The game is a draw.\nJack wins"),
        4,
        "is a draw",
    ),
    "nine dealt out": (played(dealt=9), 41, "Exactly ten"),
    "eleven dealt out": (played(dealt=11), 42, "Exactly ten"),
    "two rounds": ("Welcome!\n" + played(rounds=2), 23, "three tables"),
    "four rounds": (played(rounds=4), 33, "three tables"),
    "47 cards": (deal(HELD[:47]), 48, "end at Card48"),
    "unsorted and cut off": (deal(HELD[::-1]).partition("Card9")[0], 3, "after Diamond A"),
    "numbers from 0": (deal().replace("Card1:", "Card0:"), 2, '"Card1"'),
    "a held card called missing": (deal(missing=["Spade 2", *GONE[1:]]), 51, "Spade 4"),
    "a missing card twice": (deal(missing=[*GONE[:3], "Spade 4"]), 54, "Diamond 3"),
    "five missing": (deal(missing=[*GONE, "Spade 2"]), 55, "Only four"),
    "blank lines count": (f"\r\n\x0c\r\n{DRAWS}Mary wins the game!", 5, '"Jack wins the game!"'),
    "the second game": (f"{WIN}Again? y\n{DRAWS}The game is a draw.", 7, "Jack wins"),
    "two verdicts": (f"{WIN}The game is a draw.", 4, "Jack wins"),
    "a win on equal faces": (WIN.replace("Ace", "King"), 3, "is a draw"),
    "a seven": (WIN.replace("King", "7"), 1, "Jack, Queen, King or Ace"),
}


@pytest.mark.parametrize("case", WRONG)
def test_wrong_gives_the_first_wrong_line_and_what_should_stand_there(case):
    text, line, right = WRONG[case]
    result, at, detail = marked(text)
    assert (result, at) == ("Wrong", line)
    assert right in detail


@pytest.mark.parametrize(("line", "is_typed"), [(15, True), (34, True), (42, True), (15, False)])
def test_a_wrong_trick_names_the_card_that_was_there(line, is_typed):
    lines = TRICK.split("\n")
    card = next(card for card in LONG if card in lines[line - 1])
    lines[line - 1] = lines[line - 1].replace(card, next(c for c in LONG if c not in TRICK))
    text = "\n".join(lines)
    result, at, detail = marked(text if is_typed else without_answers(text))
    assert (result, at) == ("Wrong", line if is_typed else line - 1)
    assert card in detail


UNCLEAR = {
    "answers not captured": (without_answers(TRICK), "which column was typed"),
    "a round's number is no answer": (
        without_answers(TRICK).replace(QUESTION, f"{QUESTION}\nRound: 2\n"),
        "which column was typed",
    ),
    "a game given up": (TRICK[:700] + "\n^C\n" + TRICK, "three tables"),
    "words in a table": (TRICK.replace("s\n", "s oops\n", 1), "seven rows"),
    "no ten cards": (TRICK.partition("Finding")[0] + TRICK.split("\n")[-1], "ten cards"),
    "a 10 that is cut off": (deal().partition("0\n")[0], "cannot read a card"),
    "a 10 that is wrapped": (deal().replace("Spade 10", "Spade 1\n0"), "cannot read a card"),
    "a misspelt suit": (deal().replace("Diamond", "Dimond"), "cannot read a card"),
    "uneven lines": (uneven_hands("Seat") + deal(), "12 cards, not 13"),
    "several repeats in a table": (played(pile=LONG[:18] + LONG[:3]), "repeats"),
    "a few numbered cards first": ("\n".join([*numbered(HELD[:5]), deal()]), "same as"),
    "hands in another language": (hands(["Herz König"] * 48) + deal(), "same as"),
    "hands of thirteen": (hands(SHORT) + deal(), "same as the pack's"),
    "hands by suit": ("".join(f"Player {n}\nSpades: {n} 9\n" for n in "1234") + deal(), "same as"),
    "a shortened hand": (hands().replace(HELD[4], "...") + deal(), "same as the pack's"),
    "48 other cards first": ("\n".join([*SHORT[4:], deal()]), "same as the pack's"),
    "a deck with a card twice": ("\n".join([*SHORT[1:], SHORT[1], deal()]), "same as the pack's"),
    "hands after each run": (
        f"{deal(SHORT[4:], SHORT[:4])}\n{hands(SHORT[4:])}{deal()}\n{hands()}",
        "no game",
    ),
    "an elision": (deal().replace("Card7: Spade 9", "..."), "left out"),
    "an unnumbered extra card": (deal().replace("Card7", "Spade 4\nCard7"), "cannot read"),
    "no numbers": ("\n".join(["The Pack Cards are:", *HELD]), "no numbered cards"),
    "a second run cut off": (f"{deal()}\nThe Pack Cards are:", "stops before"),
    "a stranger wins": (f"{DRAWS}Player 2 wins the game!", "which player"),
    "a name or a prompt": (f"{DRAWS}Mary wins the game!".replace("Jack", "Name Mary"), "which"),
    "a second game in other words": (f"{WIN}Al got 7\nAl wins the game!", "which game"),
    "the winner of a series": (f"{WIN}{WIN}Mary wins the game!", "which game"),
    "one name for both": (named("Jack", "Mary") + WIN.replace("Mary", "Jack"), "not the two"),
    "names that were not typed": (named("Al", "Jo") + WIN, "not the two"),
    "prompts with no colon": (f"Enter first name Al\nEnter second name Jo\n{WIN}", "not the two"),
    "prompts that ask who": (f"Who is first? Al\nWho is second? Jo\n{WIN}", "not the two"),
    "both names under one prompt": (f"Enter the names:\nAl\nJo\n{WIN}", "not the two"),
    "a player with no name": (WIN.replace("Jack", ""), "not the two"),
    "a title over the next game": (f"{WIN}Test 2: Violation of rules\n{WIN}", "which game"),
    "a bare title": (f"{WIN}\nViolation of rules\n{WIN}", "which game"),
    "a file that was not written": (f"{deal()}\nCould not open missingCards.txt", "crash"),
    "the winner loses": (f"{WIN}Jack loses", "Jack wins"),
    "another outcome in other words": (f"{WIN}Winner: Mary", "which game"),
    "names lost to a code page": (
        WIN.replace("Mary", "Ren?e").replace("Jack", "Zo?e"),
        "which player",
    ),
    "a traceback": (f"{TRICK}\nTraceback (most recent call last):", "crash"),
    "an exception": (f"{deal()}\njava.io.IOException: denied", "crash"),
    "a segmentation fault first": (f"Segmentation fault\n{WIN}", "crash"),
    "a failing exit": (f"{WIN}Process exited with return value 3221225477", "crash"),
    "a duel in other words after": (f"{deal()}\n\n{DRAWS.replace('drew', 'got')}", "no game"),
    "a duel in other words before": (DRAWS.replace("drew", "got") + TRICK, "no game"),
    "a deal in other words": (WIN + "\n".join(HELD[::-1]), "no game"),
    "the first table scrolled away": (played().split("\n", 9)[-1], "three tables"),
    "only the last screen": (played().split("\n", 20)[-1], "three tables"),
    "the ten shortened": (played(dealt=9).replace("\nYour", "\n...\nYour"), "exactly ten"),
    "a number after an unanswered question": (
        without_answers(played()).replace(QUESTION, f"{QUESTION}Round: 2\n"),
        "which column was typed",
    ),
    "nobody wins": (f"{DRAWS}Nobody wins!".replace("Ace", "King"), "which player"),
    "the pack before sorting": (
        deal(HELD[::-1]).partition("The Miss")[0] + deal(),
        "do not follow",
    ),
    "another run without its start": (
        deal() + "\n" + deal(SHORT[4:], SHORT[:4]).partition("\n")[2],
        "lack a heading",
    ),
    "source code": (SOURCE, "source code"),
    "a comment": ("".join(f"// {line}" for line in WIN.splitlines(True)), "source code"),
    "eligibility": ("You qualify for Project A.", "no output"),
    "RTF": (f"{{\\rtf1 {WIN}}}", "not plain text"),
    "nothing": (" \n", "empty"),
    "too long": (WIN * 9000, "256 KiB"),
}


@pytest.mark.parametrize("case", UNCLEAR)
def test_what_is_unclear_is_not_checked_and_says_why(case):
    text, reason = UNCLEAR[case]
    result, _, detail = marked(text)
    assert result == "Not checked"
    assert reason in detail


@pytest.mark.parametrize(
    "asked",
    [
        "Which column? {}",
        "Where is your card? {}",
        "Enter 0, 1 or 2 {}",
        "Column (0-2): {0}\nYou chose column {0}",
    ],
)
@pytest.mark.parametrize(("place", "result"), [(1, "Correct"), (0, "Wrong")])
def test_the_answer_is_found_after_any_ordinary_prompt(asked, place, result):
    text = played(place=place)
    for answer in "012":
        text = text.replace(f"{QUESTION}{answer}", asked.format(answer))
    assert marked(text)[0] == result


@pytest.mark.parametrize("encoding", ["cp1252", "cp850", "cp437", "mac-roman", "iso8859-15"])
@pytest.mark.parametrize("players", [("Zoë", "Zoé"), ("Renée", "Renèe"), ("Søn", "Sön")])
def test_garbled_names_never_give_a_wrong_mark(encoding, players):
    loser, winner = players
    draws = named(*players) + DRAWS.replace("Mary", loser).replace("Jack", winner)
    for name, never in (winner, "Wrong"), (loser, "Correct"):
        [row] = mark_upload("a.txt", f"{draws}{name} wins!".encode(encoding, "replace"))
        assert row.mark.result != never


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (students.PICTURE, "not plain text"),
        (b"%PDF-1.7 \xe2\xe3", "not plain text"),
        (b"\x7fELF\x02" + bytes(9) + b"\xe9" * 900, "not plain text"),
        (f"// Zoë\r\n{SOURCE}".encode("cp1252"), "source code"),
        (SOURCE.encode("utf-16"), "source code"),
    ],
)
def test_no_encoding_is_guessed_for_what_is_no_output(data, reason, monkeypatch):
    monkeypatch.delattr("core.marking.outputs.decoded")
    [row] = mark_upload("a.txt", data)
    assert reason in ENGLISH.text(row.mark.detail)


@pytest.mark.parametrize("name", ["report.md", "ReadMe.txt", "duel.py", "run.pdf"])
def test_files_that_only_quote_an_output_are_not_checked(name):
    assert marked(f"{DRAWS}Mary wins the game!", name)[0] == "Not checked"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252", "cp850"])
def test_any_ordinary_encoding(encoding):
    assert marked(WIN.replace("Jack", "Zoë"), encoding=encoding)[0] == "Correct"


@pytest.mark.parametrize("card", ["K Heart", "HK", "('Heart', 'K')", "37", "🂾"])
@pytest.mark.parametrize("label", ["Player {}: ", "Ann: ", ""])
@pytest.mark.parametrize("joint", [", ", "\n"])
def test_hands_that_cannot_be_read_are_never_correct(card, label, joint):
    unread = hands([card] * 48, label, joint)
    assert {marked(unread + deal())[0], marked(f"{deal()}\n{unread}")[0]} == {"Not checked"}


def test_numbered_cards_that_stand_apart_from_the_pack_are_not_taken_on_trust():
    rows = mark_upload("a.txt", "\n".join([*numbered(HELD[:5]), WIN, deal()]).encode())
    assert {row.mark.result for row in rows} == {"Not checked"}


def test_a_repeated_card_is_a_remark():
    pile, lines = [LONG[0], *LONG[:20]], []
    for _ in range(3):
        lines += [*table(pile), f"{QUESTION}0"]
        pile = pile[1::3] + pile[0::3] + pile[2::3]
    text = "\n".join(lines + reveal(pile[:10], pile[10]))
    assert marked(text) == ("Correct", None, "The table holds 2 of Spades more than once.")


@pytest.mark.parametrize("secret", [f"{number:064x}" for number in range(20)])
def test_croupiers_own_classic_lines_are_correct(secret):
    cut, mary, jack = Cut.of(secret), Member(1, "Mary"), Member(2, "Jack")
    lines = [*classic.hands(cut.hands), *classic.pack(sorted_pack(cut.dealt))]
    lines += classic.report("Mary", cut.missing)
    lines += map(ENGLISH.text, Showdown.draw(secret, "duel/1", mary, jack).lines())
    trick = Trick(secret, mary, Setup("Mary")).start()
    chosen = min(trick.layouts[0].cards, key=STANDARD_DECK.index)
    while not trick.is_over:
        cards = trick.layouts[-1].cards
        trick = trick.answer(cards.index(chosen) % 3)
        lines += [*classic.columns(cards, 3), f"{QUESTION}{trick.answers[-1]}"]
    ten, found = trick.reveal()
    lines += reveal(classic.one_to_a_line(ten), found)
    files = {
        "a.txt": classic.text_file(lines),
        "missingCards.txt": classic.report_file(cut.missing),
    }
    rows = mark_upload("own.zip", students.zipped(files))
    assert [row.mark.result for row in rows] == ["Correct"] * 4
