"""What a roster's headings and cells mean, by the words in `words.toml`."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable
from importlib.resources import files

_LISTS = tomllib.loads(files(__package__).joinpath("words.toml").read_text("utf-8"))
_MARKS = re.compile("[\u0300-\u036f\u200b-\u200f\u2060\ufe0e\ufe0f\ufeff]")
_HUMP = re.compile(r"(?<=[a-z]{2})(?=[A-Z])")
_WORD = re.compile(r"\d+|[a-z]+|[а-я]+|[^\W\d_]")
_LONGEST = 120  # No longer text is a heading or an answer.


def plain(text: str) -> str:
    """Without case, accents, wide forms, or the apostrophe that keeps a cell from being a formula.

    >>> plain(" Não  "), plain("３．６"), plain("'+")
    ('nao', '3.6', '+')
    """
    if not text.isascii():
        text = _MARKS.sub("", unicodedata.normalize("NFKD", text[:_LONGEST]))
    return " ".join(text[:_LONGEST].casefold().split()).removeprefix("'")


def words_in(text: str) -> str:
    """With a space between each two. Japanese has none of its own, so each sign is a word.

    >>> words_in("CreditHours_2026"), words_in("累計GPA")
    ('credit hours 2026', '累 計 gpa')
    """
    return " ".join(_WORD.findall(plain(_HUMP.sub(" ", text[:_LONGEST]))))


class Phrases:
    """Whole words to look for in the result of `words_in`."""

    def __init__(self, *lists: Iterable[str]) -> None:
        phrases = {words_in(phrase) for one in lists for phrase in one}
        self._first_words = {phrase.split()[0] for phrase in phrases}
        longest_first = sorted(phrases, key=len, reverse=True)
        self._pattern = re.compile(rf"(?<!\S)(?:{'|'.join(longest_first)})(?!\S)")

    def found_in(self, words: str) -> bool:
        return not self._first_words.isdisjoint(words.split()) and bool(self._pattern.search(words))

    def fill(self, words: str) -> bool:
        """Whether there is nothing else, but for numbers."""
        return all(map(str.isdecimal, self._pattern.sub("", words).split()))


def phrases(*names: str) -> Phrases:
    """Those of several lists, each named as "table.list"."""
    return Phrases(*(_LISTS[table][key] for table, key in (name.split(".") for name in names)))


YES, NO, UNKNOWN = (
    frozenset(map(plain, _LISTS["cells"][kind])) for kind in ("yes", "no", "unknown")
)
