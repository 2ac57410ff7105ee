"""What the source must keep to, so that every sentence can be extracted and translated."""

import ast
from string import Formatter

import pytest

from tests.catalogues import LITERALS, ROOT, SOURCES, calls

COMMAND_LINE = {
    ROOT / "bot/service/admin.py",
    ROOT / "bot/cli.py",
    *(ROOT / "bot/offline").glob("*.py"),
}


def is_string(node, constants):
    match node:
        case ast.Constant(str()) | ast.JoinedStr() | ast.Call(ast.Name("str")):
            return True
        case ast.Name(name):
            return name in constants and is_string(constants[name], {})
        case ast.BinOp(one, _, other) | ast.IfExp(_, one, other):
            return is_string(one, constants) or is_string(other, constants)
        case ast.Call(ast.Attribute(inner, "join" | "format")):
            return is_string(inner, constants)
    return False


def plain_refusals(tree):
    constants = {
        node.targets[0].id: node.value
        for node in tree.body
        if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name)
    }
    for name, call in calls(tree):
        if name == "RuleError" and any(is_string(one, constants) for one in call.args):
            yield call.lineno


def faulty_templates(tree):
    for name, call in calls(tree):
        if name in LITERALS and not is_sound(call, *LITERALS[name]):
            yield call.lineno


def is_sound(call, literals, templates):
    texts = [one.value for one in call.args[:literals] if isinstance(one, ast.Constant)]
    if len(texts) < literals:
        return False
    given = {keyword.arg for keyword in call.keywords}
    optional = {"count"} if templates == 2 else set()
    fields = [
        [
            (name, spec or flag)
            for _, name, spec, flag in Formatter().parse(text)
            if name is not None
        ]
        for text in texts[-templates:]
    ]
    used = {name for one in fields for name, _ in one}
    is_formatted = any(spec for one in fields for _, spec in one)  # `Language` would ignore it.
    # What `**values` holds cannot be seen here.
    is_matched = given - {None} <= used if None in given else given == used - optional
    return is_matched and not is_formatted


def found_by(check, paths):
    return [
        f"{path.relative_to(ROOT)}:{line}"
        for path in paths
        for line in check(ast.parse(path.read_text(encoding="utf-8")))
    ]


def test_no_refusal_is_a_plain_string():
    assert found_by(plain_refusals, [one for one in SOURCES if one not in COMMAND_LINE]) == []


def test_every_template_is_a_literal_with_a_value_for_each_placeholder():
    assert found_by(faulty_templates, SOURCES) == []


@pytest.mark.parametrize(
    ("check", "source"),
    [
        (plain_refusals, "RuleError('No.')"),
        (plain_refusals, "RuleError(say('No.'), f'Not {this}.')"),
        (plain_refusals, "NO = 'No.'\nRuleError(NO)"),
        (faulty_templates, "say(f'{who} wins')"),
        (faulty_templates, "say_as('suit', name)"),
        (faulty_templates, "say('{who} wins')"),
        (faulty_templates, "say('Someone wins', who=who)"),
        (faulty_templates, "say('{odds:.1f}', odds=odds)"),
        (faulty_templates, "say_counted('{count} card', '{number} cards', 2)"),
    ],
)
def test_the_checks_find_what_they_look_for(check, source):
    assert list(check(ast.parse(source)))
