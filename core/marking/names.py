"""Finds the names typed for a duel, and decides which player a line refers to."""

import re
from collections.abc import Iterator, Sequence
from itertools import permutations

from core.marking.transcript import pattern

_PROMPT = pattern(r"([^:?>@/\\]*)[:?>]+ ?|((?:please|enter|type) .*)")
_ASKS_A_NAME = pattern(r"\bplayer(?![a-z])|^who\b|^(?=.*\bname).*(?:enter|first|second|your|\d)")
_PROMPTS_WORD = pattern(r"\bname(?:s\b)?|\b(?:player|first|second|one|two|please)\b|\d")
_LONGEST_LINE = 300


def typed_in(lines: Sequence[str]) -> Iterator[tuple[int, str]]:
    """Yield (index in `lines`, name) for each answer to a prompt, on its line or the next.

    >>> list(typed_in(["Name: Al, class 2", "Player 1: Jo", "Enter the other name", "Bo"]))
    [(1, 'Jo'), (3, 'Bo')]
    """
    filled = [(at, text) for at, text in enumerate(lines) if text]
    for number, (at, text) in enumerate(filled):
        if not (prompt := _name_prompt(text)):
            continue
        asked, answer = prompt[0].lower(), text[prompt.end() :]
        below = filled[number + 1 : number + (3 if "names" in asked else 2)]
        answers = [(at, answer)] if answer else [(n, one.removeprefix("> ")) for n, one in below]
        # With no colon, only a capital shows where the prompt ends: "Enter first name Ann".
        if prompt[2] and (tail := _PROMPTS_WORD.split(text)[-1].strip(" =-."))[:1].isupper():
            answers.insert(0, (at, tail))
        for place, name in answers:
            is_score = name.isdigit() and "name" not in asked
            if not (is_score or name.endswith(":") or _name_prompt(name)):
                parts = re.split(r",? and |, ?| ", name) if "names" in asked else [name]
                yield from ((place, part) for part in parts)


def _name_prompt(text: str) -> re.Match[str] | None:
    found = _PROMPT.match(text[:_LONGEST_LINE])
    return found if found and _ASKS_A_NAME.search(found[0]) else None


def were_typed(one: str, other: str, typed: Sequence[str]) -> bool:
    """Whether both players' names were typed. If they are the same, it must be typed twice."""
    are_namesakes = are_alike(one, other)
    return any(
        _overlap(one, first)
        and _overlap(other, second)
        and (are_alike(first, second) or not are_namesakes)
        for first, second in permutations(typed, 2)
    )


def is_legible(name: str) -> bool:
    """In the wrong code page, different letters can come out as the same one, or as "?"."""
    return name.isascii() and "?" not in name


def names_winner(named: str, winner: str, loser: str) -> bool | None:
    """Whether `named` is the winner, or None if unclear. Prompt text may precede any name.

    >>> [names_winner(named, "Your name please Ann", "Jo") for named in ("ann", "Jo", "Al")]
    [True, False, None]
    """
    if named == loser != winner:
        return None if _ends_with(winner, named) else False
    if are_alike(named, winner):
        return True
    fits_winner, fits_loser = may_be_same(named, winner), may_be_same(named, loser)
    if fits_winner and fits_loser:  # Mary Ann and Ann
        return True if _ends_with(winner, named) and not _ends_with(loser, named) else None
    return fits_winner if fits_winner or fits_loser else None


def are_alike(name: str, other: str) -> bool:
    return _words(name) == _words(other)


def may_be_same(name: str, other: str) -> bool:
    return _ends_with(name, other) or _ends_with(other, name)


def _overlap(name: str, other: str) -> bool:
    """A program may read just the first word of a name, or print it as "Player 1 (Ann)"."""
    shorter, longer = sorted((f" {' '.join(_words(one))} " for one in (name, other)), key=len)
    return shorter in longer


def _ends_with(text: str, name: str) -> bool:
    words = _words(name)
    return bool(words) and _words(text)[-len(words) :] == words


def _words(name: str) -> list[str]:
    return re.findall(r"\w+|\S", name.upper().casefold())
