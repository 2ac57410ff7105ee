"""Matches a roster's headings and cells against the word lists in `words.toml`."""

import re
import tomllib
import unicodedata
from importlib.resources import files

_LISTS = tomllib.loads(files(__package__).joinpath("words.toml").read_text("utf-8"))
_MARKS = re.compile("[\u0300-\u036f\u200b-\u200f\u2060\ufe0e\ufe0f\ufeff]")
_HUMP = re.compile(r"(?<=[a-z]{2})(?=[A-Z])")
_WORD = re.compile(r"\d+|[a-z]+|[а-я]+|[^\W\d_]")
_LONGEST = 120  # No heading or answer is longer than this.


def plain(text: str) -> str:
    """Normalise case, accents and wide forms, and drop the apostrophe that escapes a formula.

    >>> plain(" Não  "), plain("３．６"), plain("'+")
    ('nao', '3.6', '+')
    """
    if not text.isascii():
        text = _MARKS.sub("", unicodedata.normalize("NFKD", text[:_LONGEST]))
    return " ".join(text[:_LONGEST].casefold().split()).removeprefix("'")


def words_in(text: str) -> str:
    """Return the words, separated by single spaces. Each Japanese character is a word.

    >>> words_in("CreditHours_2026"), words_in("累計GPA")
    ('credit hours 2026', '累 計 gpa')
    """
    return " ".join(_WORD.findall(plain(_HUMP.sub(" ", text[:_LONGEST]))))


class Phrases:
    """Whole words to look for in the result of `words_in`."""

    def __init__(self, *names: str) -> None:
        """Each name is that of a list in `words.toml`, such as "plain.hours"."""
        paths = (name.split(".") for name in names)
        phrases = {words_in(phrase) for table, key in paths for phrase in _LISTS[table][key]}
        self._first_words = {phrase.split()[0] for phrase in phrases}
        longest_first = sorted(phrases, key=len, reverse=True)
        self._pattern = re.compile(rf"(?<!\S)(?:{'|'.join(longest_first)})(?!\S)")

    def found_in(self, words: str) -> bool:
        return not self._first_words.isdisjoint(words.split()) and bool(self._pattern.search(words))

    def cover(self, words: str) -> bool:
        """Whether the words consist only of these phrases and numbers."""
        return all(map(str.isdecimal, self._pattern.sub("", words).split()))


YES, NO, UNKNOWN = (
    frozenset(map(plain, _LISTS["cells"][kind])) for kind in ("yes", "no", "unknown")
)
