"""Finds the rule that takes a line's next tokens, by matching patterns of token kinds.

A pattern is a regular expression over token kinds (upper case) and `_PARTS` (lower case). The first
rule that matches takes the tokens, unless it returns False. A token that no rule takes is a stray.
"""

import re
from collections.abc import Callable

from core.reading.phrase import Phrase
from core.reading.tokens import Token
from core.reading.vocabulary import Kind

_PARTS = {
    "joint": "COLON | DASH",
    "number": "RANK | NUMBER | HOLDING | NONE | BOTH",
    "span": "OF? RANK ((TO | DASH) RANK){1,12} | RANK | HOLDING",
    "card": "CARD | RANK OF SUIT | SUIT COLON? RANK",
    "group": "SUIT | PLURAL | JOKERS | JOKER",
    "gone": "ABSENT | NO",
    "end": "$ | COMMA | CLOSE",
}
_Rule = Callable[[Phrase, list[Token]], bool | None]
_RULES: list[tuple[re.Pattern[str], _Rule]] = []


def _compile(pattern: str) -> re.Pattern[str]:
    pattern = re.sub("[a-z]+", lambda part: f"({_PARTS[part[0]]})", pattern)
    return re.compile(re.sub("[A-Z]+", lambda kind: Kind[kind[0]], pattern), re.VERBOSE)


SPAN = _compile("span")


def rule(*patterns: str) -> Callable[[_Rule], _Rule]:
    def register(apply: _Rule) -> _Rule:
        _RULES.append((_compile("|".join(patterns)), apply))
        return apply

    return register


def apply_first_rule(phrase: Phrase, tokens: list[Token], kinds: str, at: int) -> int:
    """Return the index of the next token to parse."""
    for regex, apply in _RULES:
        if match := regex.match(kinds, at):
            taken = tokens[at : match.end()]
            phrase.misspelt = [token for token in taken if token.spelling]
            if apply(phrase, taken) is not False:
                phrase.note_spellings(phrase.misspelt)
                return match.end()
    phrase.add_stray(tokens[at])
    return at + 1
