"""Applies a list of rules to a line's tokens."""

import re
from collections.abc import Callable

from core.reading.count import Piece, Reason
from core.reading.phrase import Phrase
from core.reading.tokens import Token
from core.reading.vocabulary import Kind

Rule = Callable[[Phrase, list[Token]], bool | None]  # False passes its tokens on to later rules.


class Rules:
    """From left to right, the first rule that fits takes its tokens. Any other token is a stray.

    A rule's pattern is a regular expression over kinds, in capitals, and `parts`, in lower case.
    """

    def __init__(self, **parts: str) -> None:
        self._parts = parts
        self._rules: list[tuple[re.Pattern[str], Rule]] = []

    def rule(self, *patterns: str) -> Callable[[Rule], Rule]:
        def register(rule: Rule) -> Rule:
            self._rules.append((re.compile(self._regex(" | ".join(patterns))), rule))
            return rule

        return register

    def matches(self, pattern: str, tokens: list[Token]) -> list[list[Token]]:
        kinds = "".join([token.kind for token in tokens])
        return [tokens[one.start() : one.end()] for one in re.finditer(self._regex(pattern), kinds)]

    def apply(self, phrase: Phrase, tokens: list[Token]) -> None:
        kinds, at = "".join([token.kind for token in tokens]), 0
        while at < len(tokens):
            at = self._apply_first(phrase, tokens, kinds, at)

    def _apply_first(self, phrase: Phrase, tokens: list[Token], kinds: str, at: int) -> int:
        for regex, rule in self._rules:
            if match := regex.match(kinds, at):
                taken = tokens[at : match.end()]
                phrase.misspelt = [token for token in taken if token.spelling]
                if rule(phrase, taken) is not False:
                    for token in phrase.misspelt:
                        written = phrase.written(token)
                        phrase.doubts.append(Piece(0, written, Reason.MISSPELT, token.spelling))
                    return match.end()
        phrase.leave(tokens[at])
        return at + 1

    def _regex(self, pattern: str) -> str:
        def meaning(name: re.Match[str]) -> str:
            return Kind[name[0]] if name[0].isupper() else f"({self._regex(self._parts[name[0]])})"

        return re.sub("[A-Za-z]+", meaning, pattern).replace(" ", "")


def only(tokens: list[Token], *kinds: Kind) -> list[Token]:
    return [token for token in tokens if token.kind in kinds]
