"""Every word that the reader knows, in lower case and without accents.

A new language is a few more words here and nothing else.
"""

from typing import TypeVar

from core.cards import Rank, Suit

_Meaning = TypeVar("_Meaning")


def _by_word(table: dict[_Meaning, str]) -> dict[str, _Meaning]:
    return {word: meaning for meaning, words in table.items() for word in words.split()}


def _words(words: str) -> frozenset[str]:
    return frozenset(words.split())


SUITS = _by_word({
    Suit.SPADES: "♠ s spade spades pique piques pik pica picas espada espadas"
    " пики пик пика пиковыи пиковая",
    Suit.HEARTS: "♥ h heart hearts coeur coeurs herz corazon corazones"
    " черви червы червеи черв черва червовыи червовая",
    Suit.CLUBS: "♣ c club clubs trefle trefles kreuz treff trebol treboles"
    " трефы треф трефа трефовыи трефовая крести крестеи крестовыи крестовая",
    Suit.DIAMONDS: "♦ d diamond diamonds carreau carreaux karo diamante diamantes"
    " бубны буби бубен бубеи бубна бубновыи бубновая",
})  # fmt: skip

RANKS = _by_word({
    Rank.TWO: "2 two twos deuce deux zwei dos двоика два",
    Rank.THREE: "3 three threes trey trois drei tres троика три",
    Rank.FOUR: "4 four fours quatre vier cuatro четверка четыре",
    Rank.FIVE: "5 five fives cinq funf fuenf cinco пятерка пять",
    Rank.SIX: "6 six sixes sechs seis шестерка шесть",
    Rank.SEVEN: "7 seven sevens sept sieben siete семерка семь",
    Rank.EIGHT: "8 eight eights huit acht ocho восьмерка восемь",
    Rank.NINE: "9 nine nines neuf neun nueve девятка девять",
    Rank.TEN: "10 0 t ten tens dix zehn diez десятка десять",
    Rank.JACK: "11 j b v в jack jacks knave valet bube jota sota валет",
    Rank.QUEEN: "12 q d д queen queens dame reine konigin koenigin reina dama дама",
    Rank.KING: "13 k r к king kings roi konig koenig rey король",
    Rank.ACE: "1 14 a а т ace aces one as ass туз",
})  # fmt: skip

# Bube, Valet, Dame, Roi. They count as ranks only beside a suit that is not itself a letter.
FOREIGN_INITIALS = _words("b v d r")

# Rank spellings that cannot share a list, and why.
CLASHES = (
    (_words("1"), _words("14"), "both 1 and 14 are used, so either could be the Ace"),
    (_words("0"), _words("1 11 12 13 14"), "0 could be a ten, or the ranks could count from 0"),
    (FOREIGN_INITIALS, _words("j q"), "the court letters of two languages are mixed"),
    (_words("b"), _words("v r"), "the court letters of two languages are mixed"),
    (_words("t"), _words("в д"), "T could be a ten or a Russian Ace"),
)

JOKERS = _words("joker jkr comodin джокер")
OF = _words("of de di von")
AND = _words("and & + et und и")
VOID = _words("void none chicane")

# Words that change nothing wherever they stand.
FILLERS = _words("the der die have got are my card png jpg gif svg bmp")

# Words that head a list or a part of one, and so may be followed by a number that is no rank.
# After one of the first sort, a code such as 4C may well be a room and not a card.
CAPTIONS = _words(
    "name date title author student class course section group room table seat page deck"
    " version sep test case data homework assignment lab day week run poker bridge"
)
LABELS = CAPTIONS | _words(
    "hand hands player players decks pack pile column col row round game deal board set list"
    " trick stack north east south west dealer flop turn river trump value score points"
    " main joueur jeu spieler blatt mano jugador baraja игрок колода"
)

# Words that happen to spell two cards, as SA and CK.
TWO_WAY_WORDS = _words("sack hack cast acts")

# Words that stand beside the number of cards in a list.
TOTALS = _words("cards total count size cartes karten cartas карт карты")

# Words that stand for cards without naming them.
ETCETERA = _words("etc all every rest complete full through thru")

# Words that may mean that a card is named because it is not there.
GONE = _words(
    "missing lost gone absent removed misplaced unaccounted lacking wanted needed ✗"
    " manque manquent manquant manquants manquante manquantes perdu perdue perdues"
    " fehlt fehlen fehlend fehlende verloren gesucht falta faltan faltante faltantes perdidas"
    " отсутствует отсутствуют потеряны недостающие"
)
EXCEPT = _words("except but without minus excluding sauf ausser excepto кроме")
NEGATIONS = _words(
    "no not cannot cant dont lack lacks need needs want wishlist looking seeking searching"
    " pas cherche nicht kein keine suche brauche busco necesito нет не ищу нужны"
)
REPORT = "themissingcards"  # Stands for the heading of the bot's own report, which is a list too.
ABSENT = GONE | EXCEPT | NEGATIONS | {REPORT}

# What the columns of a table, or the keys of a JSON object, are called.
COLUMNS = _by_word({
    "card": "card cards cardname name code carte karte carta nom nombre карта",
    "suit": "suit suits suite cardsuit couleur enseigne farbe palo масть",
    "rank": "rank ranks cardrank face rang rango ранг достоинство",
    "value": "value val cardvalue facevalue number num pip valeur wert valor numero значение",
    "copies": "qty quantity count copies amount quantite anzahl cantidad количество"
    " have present found owned indeck",
    "absent": "missing lost absent",
    "other": "id cardid suitid index idx no nr # pos position order row score points pts"
    " weight suitvalue color colour title image img file",
    "owner": "player owner seat hand deck pack pile",
})  # fmt: skip

COPIES = _by_word({1: "yes y true x ✓ oui ja si да", 0: "no n false ✗ non nein нет"})

# Characters that stand for others. Accents and full-width forms need no entry.
LOOKALIKES = _by_word({
    "♠": "♤",
    "♥": "♡ ❤",
    "♣": "♧",
    "♦": "♢ ◆ ◇ ◊",
    "x": "×",
    "'": "’ ‘",
    "oe": "œ",
    "10": "🔟",
    "-": "‐ ‑ ‒ – — ― −",
    ",": "• · 、",
    " joker ": "🃏 🂿 🃟",
    " ✓ ": "✓ ✔ ✅ ☑",
    " ✗ ": "✗ ✘ ❌ ☐ ⬜",
    "?": "\ufffd",
})  # fmt: skip
