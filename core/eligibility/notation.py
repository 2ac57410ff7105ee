"""Parses and writes the rules that a manager types. They are in English in every language."""

import re

from core.eligibility import rules
from core.errors import RuleError, refusal
from core.language import ENGLISH
from core.messages import say

# The English words are arguments, so that translators cannot change them.
_WORDS = {"always": "always", "never": "never", "hours": "12 hours", "coursework": "course work"}
_JOINING_WORDS = {"both": "and", "either": "or"}
_HOW_TO_WRITE = say(
    'Write "{always}", "{never}", or any of "{hours}", "{at_least}", "{above}" and '
    '"{coursework}", joined by "{both}" or by "{either}".',
    at_least="GPA at least 3",
    above="GPA above 3.5",
    **_WORDS | _JOINING_WORDS,
)
HINT = say(
    '{always}, {never}, or any of: {hours}, {gpa}, {coursework}. Join with "{both}" or "{either}".',
    gpa="GPA at least 3.5",
    **_WORDS | _JOINING_WORDS,
)
_SUBJECTS = {
    rules.Fact.HOURS: re.compile(
        r"(?<![a-z])(?:programming |credit )?(?:hours?|hrs?|h)(?: of programming)?(?: courses)?"
        r"(?![a-z])"
    ),
    rules.Fact.GPA: re.compile(r"(?<![a-z])gpa(?![a-z])"),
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
    **dict.fromkeys(("always", "everyone", "everybody", "anyone", "all"), rules.ALWAYS),
    **dict.fromkeys(("never", "nobody", "no one"), rules.NEVER),
}
# A comma between digits is a decimal mark.
_JOINS = re.compile(r"\band\b|(?:, )?\bor\b|[&;\n]|(?<!\d),|,(?!\d)")


def read_rule(text: str) -> rules.Rule:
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
        raise refusal(
            'It mixes "{either}" with "{both}" or a comma, which reads in two ways. Use one.',
            **_JOINING_WORDS,
        )
    phrases = (" ".join(phrase.split()) for phrase in _JOINS.split(text))
    conditions = tuple(_read_condition(phrase) for phrase in phrases if phrase)
    if not conditions:
        raise RuleError(say("It is empty."), _HOW_TO_WRITE)
    if len({condition.fact for condition in conditions}) < len(conditions):
        raise refusal("It asks for the same thing twice. Keep one of the two.")
    return rules.Rule(conditions, needs_all="or" not in joins)


def _read_condition(phrase: str) -> rules.Condition:
    if _COURSEWORK.fullmatch(phrase):
        return rules.Condition(rules.Fact.COURSEWORK)
    for fact, subject in _SUBJECTS.items():
        rest, is_named = subject.subn(" ", phrase, count=1)
        bound = _BOUND.fullmatch(" ".join(_FILLER.sub(" ", rest).split()))
        if is_named and bound and not (bound["above"] and bound["plus"]):
            return _bounded(fact, bound)
    raise RuleError(
        say('"{typed}" is not a condition that I know.', typed=phrase[:60]), _HOW_TO_WRITE
    )


def _bounded(fact: rules.Fact, bound: re.Match[str]) -> rules.Condition:
    """Read "12 hours" as at least 12. Refuse a bare "GPA 3", which may or may not include 3."""
    condition = rules.Condition(
        fact, rules.read_number(fact, bound["number"]), bool(bound["above"])
    )
    number = rules.written(condition.threshold)
    if fact is rules.Fact.GPA and not (bound["above"] or bound["least"] or bound["plus"]):
        raise refusal(
            'Say whether {gpa} itself is enough: "{at_least}" or "{above}".',
            gpa=condition.threshold,
            at_least=f"GPA at least {number}",
            above=f"GPA above {number}",
        )
    if not condition.is_met(rules.HIGHEST[fact]):
        raise refusal(
            'No answer is higher than {number}. Lower the number, or write "{never}".',
            number=condition.threshold,
            never="never",
        )
    return condition


def write_rule(rule: rules.Rule) -> str:
    """The inverse of `read_rule`, to prefill a form."""
    return ENGLISH.text(rule.label)
