"""Request bodies, checked against Discord's own OpenAPI description."""

from functools import cache
from hashlib import sha256
from pathlib import Path

import orjson
from jsonschema import Draft202012Validator, validators
from jsonschema.exceptions import best_match

SPEC = Path(__file__).resolve().parents[3] / "shared" / "discord-openapi" / "openapi.json"

# Where the description gives each kind of body.
OPERATIONS = {
    "callback": ("/interactions/{interaction_id}/{interaction_token}/callback", "post"),
    "edit": ("/webhooks/{webhook_id}/{webhook_token}/messages/@original", "patch"),
    "follow-up": ("/webhooks/{webhook_id}/{webhook_token}", "post"),
    "commands": ("/applications/{application_id}/commands", "put"),
}
_passed = set()


def schema_errors(kind, body):
    """Why Discord's description rejects the body, if it does."""
    errors = (best_match([error]) for error in _validator(kind).iter_errors(_with_text_ids(body)))
    return [f"{kind} {error.json_path}: {error.message[-300:]}" for error in errors]


@cache
def _spec():
    return orjson.loads(SPEC.read_bytes())


@cache
def _validator(kind):
    path, method = OPERATIONS[kind]
    schema = _spec()["paths"][path][method]["requestBody"]["content"]["application/json"]["schema"]
    unions = {keyword: _narrowed(keyword) for keyword in ("oneOf", "anyOf")}
    validator = validators.extend(Draft202012Validator, {**unions, "$ref": _checked_once})
    return validator({**schema, "components": _spec()["components"]})


def _checked_once(validator, reference, instance, schema):
    """Skip a value that has passed this part of the description before, as most of a body has."""
    key = reference, sha256(orjson.dumps(instance)).digest()
    if key not in _passed:
        errors = list(
            Draft202012Validator.VALIDATORS["$ref"](validator, reference, instance, schema)
        )
        if not errors:
            _passed.add(key)
        yield from errors


def _narrowed(keyword):
    """A union that skips branches for another `type`: the same verdict, sooner and clearer."""
    check_union = Draft202012Validator.VALIDATORS[keyword]

    def check(validator, branches, instance, schema):
        if isinstance(instance, dict) and "type" in instance:
            branches = [each for each in branches if _admits(each, instance["type"])] or branches
        return check_union(validator, branches, instance, schema)

    return check


def _admits(branch, type_):
    named = _spec()["components"]["schemas"].get(branch.get("$ref", "").rpartition("/")[2], {})
    return type_ in named.get("properties", {}).get("type", {}).get("enum", [type_])


def _with_text_ids(body):
    """discord.py sends some ids as numbers, which Discord accepts and its description does not."""
    if not isinstance(body, dict):
        return body
    body = dict(body)
    if "data" in body:
        body["data"] = _with_text_ids(body["data"])
    if body.get("attachments"):
        body["attachments"] = [{**each, "id": str(each["id"])} for each in body["attachments"]]
    if (mentions := body.get("allowed_mentions")) and mentions.get("users"):
        body["allowed_mentions"] = {**mentions, "users": list(map(str, mentions["users"]))}
    return body
