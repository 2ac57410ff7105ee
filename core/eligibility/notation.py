"""Parses and writes the rules that a manager types. They are in English in every language."""

import re

from core.eligibility.rules import (
    ALWAYS,
    NEVER,
    Condition,
    Fact,
    Rule,
    highest,
    read_number,
    written,
)
from core.errors import RuleError
from core.messages import say

# The English words are arguments, so that translators cannot change them.
_HOW_TO_WRITE = say(
    'Write "{always}", "{never}", or any of "{hours}", "{at_least}", "{above}" and '
    '"{coursework}", joined by "{both}" or by "{either}".',
    always="always",
    never="never",
    hours="12 hours",
    at_least="GPA at least 3",
    above="GPA above 3.5",
    coursework="course work",
    both="and",
    either="or",
)
HINT = say(
    '{always}, {never}, or any of: {hours}, {gpa}, {coursework}. Join with "{both}" or "{either}".',
    always="always",
    never="never",
    hours="12 hours",
    gpa="GPA at least 3.5",
    coursework="course work",
    both="and",
    either="or",
)

_SUBJECTS = {
    Fact.HOURS: re.compile(
        r"(?<![a-z])(?:programming |credit )?(?:hours?|hrs?|h)(?: of programming)?(?: courses)?"
        r"(?![a-z])"
    ),
    Fact.GPA: re.compile(r"(?<![a-z])gpa(?![a-z])"),
}
_FILLER = re.compile(r"\b(?:a|of)\b|:")
# A condition without its subject, such as "at least 3".
_BOUND = re.compile(
    r"(?:(?P<above>above|over|(?:higher|greater|more) than|>)"
    r"|(?P<least>at least|min(?:imum)?|>=|≥))?"
    r" ?(?P<number>-?[\d.,]*\d) ?(?P<plus>\+)?"
)
# The "or" of "12 hours or more", but not that of "course work or above 3 GPA".
_OR_MORE = re.compile(r" or (?:more|higher|above|better|greater|over)\b(?! than| (?:a )?[\d.])")
_COURSEWORK = re.compile(r"(?:completed )?course[ -]?work(?: done| completed?| finished)?")
_WITHOUT_CONDITIONS = {
    **dict.fromkeys(("always", "everyone", "everybody", "anyone", "all"), ALWAYS),
    **dict.fromkeys(("never", "nobody", "no one"), NEVER),
}
# A comma between digits is a decimal mark.
_JOINS = re.compile(r"\band\b|(?:, )?\bor\b|[&;\n]|(?<!\d),|,(?!\d)")


def read_rule(text: str) -> Rule:
    """Read a rule in plain words.

    >>> write_rule(read_rule("GPA > 3,2 or coursework"))
    'a GPA higher than 3.2 or course work completed'
    """
    text = text.casefold().strip(' \n."“”')
    text = _OR_MORE.sub("+", text)
    if text in _WITHOUT_CONDITIONS:
        return _WITHOUT_CONDITIONS[text]
    joins = {"or" if join.endswith("or") else "and" for join in _JOINS.findall(text)}
    if len(joins) > 1:
        raise RuleError(
            say(
                'It mixes "{either}" with "{both}" or a comma, which reads in two ways. Use one.',
                either="or",
                both="and",
            )
        )
    phrases = (" ".join(phrase.split()) for phrase in _JOINS.split(text))
    conditions = tuple(_read_condition(phrase) for phrase in phrases if phrase)
    if not conditions:
        raise RuleError(say("It is empty."), _HOW_TO_WRITE)
    if len({condition.fact for condition in conditions}) < len(conditions):
        raise RuleError(say("It asks for the same thing twice. Keep one of the two."))
    return Rule(conditions, needs_all="or" not in joins)


def _read_condition(phrase: str) -> Condition:
    if _COURSEWORK.fullmatch(phrase):
        return Condition(Fact.COURSEWORK)
    for fact, subject in _SUBJECTS.items():
        rest, is_named = subject.subn(" ", phrase, count=1)
        bound = _BOUND.fullmatch(" ".join(_FILLER.sub(" ", rest).split()))
        if is_named and bound and not (bound["above"] and bound["plus"]):
            return _bounded(fact, bound)
    raise RuleError(
        say('"{typed}" is not a condition that I know.', typed=phrase[:60]), _HOW_TO_WRITE
    )


def _bounded(fact: Fact, bound: re.Match[str]) -> Condition:
    """Read "12 hours" as at least 12. Refuse a bare "GPA 3", which may or may not include 3."""
    condition = Condition(fact, read_number(fact, bound["number"]), bool(bound["above"]))
    number = written(condition.threshold)
    if fact is Fact.GPA and not (bound["above"] or bound["least"] or bound["plus"]):
        raise RuleError(
            say(
                'Say whether {gpa} itself is enough: "{at_least}" or "{above}".',
                gpa=condition.threshold,
                at_least=f"GPA at least {number}",
                above=f"GPA above {number}",
            )
        )
    if not condition.is_met(highest(fact)):
        raise RuleError(
            say(
                'No answer is higher than {number}. Lower the number, or write "{never}".',
                number=condition.threshold,
                never="never",
            )
        )
    return condition


def write_rule(rule: Rule) -> str:
    """The inverse of `read_rule`, to prefill a form."""
    if not rule.conditions:
        return "always" if rule.needs_all else "never"
    return (" and " if rule.needs_all else " or ").join(map(_write_condition, rule.conditions))


def _write_condition(condition: Condition) -> str:
    number = written(condition.threshold)
    match condition.fact:
        case Fact.HOURS:
            bound = "more than" if condition.is_strict else "at least"
            return f"{bound} {number} hours of programming courses"
        case Fact.GPA:
            return f"a GPA {'higher than' if condition.is_strict else 'of at least'} {number}"
        case Fact.COURSEWORK:
            return "course work completed"
