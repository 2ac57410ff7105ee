from decimal import Decimal
from itertools import permutations

import pytest

from core.eligibility import projects
from core.eligibility.notation import read_rule, write_rule
from core.eligibility.rules import (
    ALWAYS,
    CLASSIC_PROJECTS,
    NEVER,
    Condition,
    Fact,
    Rule,
    Status,
    read_number,
)
from core.errors import RuleError
from core.language import ENGLISH

A, B = CLASSIC_PROJECTS
UNDERGRADUATE, GRADUATE = Status
HOURS, GPA = Condition(Fact.HOURS, Decimal(12)), Condition(Fact.GPA, Decimal("3.5"), True)
MORE_HOURS = Condition(Fact.HOURS, Decimal(12), is_strict=True)
LEAST_GPA = Condition(Fact.GPA, Decimal(3))
COURSEWORK = Condition(Fact.COURSEWORK)


def judge(rule, **typed):
    return rule.judge({Fact(name): read_number(Fact(name), text) for name, text in typed.items()})


@pytest.mark.parametrize(
    ("project", "status", "typed", "verdict"),
    [
        (A, UNDERGRADUATE, {"gpa": "5"}, Fact.HOURS),
        (A, UNDERGRADUATE, {"hours": "0"}, False),
        (A, UNDERGRADUATE, {"hours": "11.999"}, False),
        (A, UNDERGRADUATE, {"hours": "12"}, True),
        (A, UNDERGRADUATE, {"hours": "999"}, True),
        (A, GRADUATE, {}, True),
        (A, GRADUATE, {"hours": "0"}, True),
        (B, UNDERGRADUATE, {"hours": "99"}, Fact.GPA),
        (B, UNDERGRADUATE, {"gpa": "0"}, False),
        (B, UNDERGRADUATE, {"gpa": "3.50"}, False),
        (B, UNDERGRADUATE, {"gpa": "3.5000000000000000001"}, True),
        (B, UNDERGRADUATE, {"gpa": "3,6"}, True),
        (B, UNDERGRADUATE, {"gpa": "5"}, True),
        (B, GRADUATE, {"gpa": "5"}, Fact.COURSEWORK),
        (B, GRADUATE, {"coursework": "0"}, False),
        (B, GRADUATE, {"coursework": "1"}, True),
    ],
)
def test_each_classic_boundary(project, status, typed, verdict):
    assert judge(project.rule_for(status), **typed) is verdict


@pytest.mark.parametrize(
    "text", ["", "abc", "nan", "inf", "-1", "1e1", "1_0", "3.5.1", "1000", "999.1", "1,200"]
)
def test_what_is_no_number_of_hours(text):
    with pytest.raises(RuleError):
        read_number(Fact.HOURS, text)


def test_only_questions_that_can_change_the_verdict_are_asked():
    both, either = Rule((HOURS, GPA)), Rule((HOURS, GPA), needs_all=False)
    assert [judge(both, **typed) for typed in ({}, {"hours": "12"}, {"gpa": "1"})] == [
        Fact.HOURS,
        Fact.GPA,
        False,
    ]
    assert [judge(either, **typed) for typed in ({"hours": "1"}, {"gpa": "4"})] == [Fact.GPA, True]
    assert judge(either, hours="1", gpa="1") is False
    assert judge(NEVER, hours="999") is False


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        (" Always. ", ALWAYS),
        ("NEVER", NEVER),
        ("Everyone", ALWAYS),
        ("12 credit hours or more", Rule((HOURS,))),
        *(
            (text, Rule((LEAST_GPA,)))
            for text in (
                "GPA at least 3.0",
                "at least a 3.0 GPA",
                "minimum GPA of 3",
                "gpa>=3",
                "GPA 3.0 or higher",
                "3,0+ GPA",
            )
        ),
        *(
            (text, Rule((MORE_HOURS,)))
            for text in ("above 12 hours", "more than 12 credit hours", "hours > 12")
        ),
        ("12 or more hours and a GPA of 3 or above", Rule((HOURS, LEAST_GPA))),
        ("12 hours or above 3.5 GPA", Rule((HOURS, GPA), needs_all=False)),
        ("GPA over 3.5 or more than 12 hours", Rule((GPA, MORE_HOURS), needs_all=False)),
        ("12h", Rule((HOURS,))),
        ("minimum hours: 12", Rule((HOURS,))),
        ("12+ hours, gpa over 3,5; Coursework done", Rule((HOURS, GPA, COURSEWORK))),
        (
            "GPA > 3.5 or course-work, or hours >= 12",
            Rule((GPA, COURSEWORK, HOURS), needs_all=False),
        ),
    ],
)
def test_rules_as_instructors_write_them(text, rule):
    assert read_rule(text) == rule


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("12", "not a condition"),
        ("3.0 GPA", '"GPA at least 3" or "GPA above 3"'),
        ("3 > GPA", "not a condition"),
        ("GPA below 3", "not a condition"),
        ("GPA above 3 or higher", "not a condition"),
        ("above 999 hours", "higher than 999"),
        ("12 hours, GPA above 3 or course work", "two ways"),
        ("no course work", "not a condition"),
        ("less than 12 hours", "not a condition"),
        ("always and 12 hours", "not a condition"),
        ("-3 hours", "from 0 to 999"),
        ("GPA above 5", "higher than 5"),
        ("12 hours and 20 hours", "twice"),
        ("12 hours and gpa 3 or coursework", "two ways"),
    ],
)
def test_faulty_rules_name_their_cause(text, cause):
    with pytest.raises(RuleError, match=cause):
        read_rule(text)


def test_every_rule_reads_back_as_it_is_written():
    rules = [
        ALWAYS,
        NEVER,
        Rule((Condition(Fact.HOURS, Decimal(100)),)),
        Rule((MORE_HOURS, LEAST_GPA)),
    ]
    for size in (2, 3):
        for conditions in permutations((HOURS, GPA, COURSEWORK), size):
            rules += [Rule(conditions), Rule(conditions, needs_all=False)]
    assert [read_rule(write_rule(rule)) for rule in rules] == rules


def test_either_number_can_be_at_least_or_above():
    verdicts = {
        "GPA at least 3.0": True,
        "GPA above 3.0": False,
        "at least 12 hours": True,
        "above 12 hours": False,
    }
    assert {text: judge(read_rule(text), gpa="3", hours="12") for text in verdicts} == verdicts


def test_a_no_says_whether_one_condition_would_do_and_leaves_none_out():
    def shortfalls(rule):
        low = {Fact.HOURS: Decimal(10), Fact.GPA: Decimal(3)}
        return [ENGLISH.text(line) for line in rule.shortfalls(low)]

    assert shortfalls(Rule((HOURS, GPA), needs_all=False)) == [
        "It would be enough to have at least 12 hours of programming courses. You have 10.",
        "It would be enough to have a GPA higher than 3.5. You have 3.",
    ]
    assert shortfalls(Rule((HOURS, LEAST_GPA, COURSEWORK))) == [
        "You need 2 more hours.",
        "You also need course work completed, which I did not ask about.",
    ]


@pytest.mark.parametrize("number", ["3.50", "100", "0.0000001", "3.5000000000000000001"])
def test_a_threshold_is_shown_with_every_digit_that_counts(number):
    rule = Rule((Condition(Fact.HOURS, Decimal(number)),))
    assert ENGLISH.text(rule.label) == write_rule(rule)


def test_the_last_project_stays():
    with pytest.raises(RuleError, match="at least one"):
        projects.remove((A,), A)
