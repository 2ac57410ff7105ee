"""What a member types and picks, as the `data` of an interaction.

Whatever Discord's own client would not let through raises ValueError.
"""

import math

from discord import AppCommandOptionType as OptionType

from tests.limits import Part

NUMERIC = {OptionType.integer: int, OptionType.number: float}


class Resolved:
    """The users and files that an interaction's values point at."""

    def __init__(self, interaction, cdn):
        self._interaction = interaction
        self._cdn = cdn
        self._found = {}

    def user(self, member):
        self._found.setdefault("users", {})[str(member.id)] = member.as_user()
        if self._interaction.place.server:
            self._found.setdefault("members", {})[str(member.id)] = member.as_member()
        return str(member.id)

    def attachment(self, upload):
        file = self._cdn.add(upload, self._interaction.id)
        self._interaction.uploads.append(file)
        attachment = {**file.as_attachment(), "ephemeral": True}
        self._found.setdefault("attachments", {})[str(file.id)] = attachment
        return str(file.id)

    def as_field(self):
        return {"resolved": self._found} if self._found else {}


def require(condition, complaint):
    if not condition:
        raise ValueError(complaint)


def named(name, among):
    """The entry of a dict, or a complaint that lists the entries there are."""
    if name not in among:
        raise ValueError(f"{name!r} is not among {list(among)}")
    return among[name]


def check_offered(command, member, place):
    contexts = command.get("contexts")
    require(not contexts or place.context in contexts, "the command is not offered in this place")
    installs = command["integration_types"]
    require(1 in installs or not place.user_install_only, "the command needs a server install")
    needs = int(command["default_member_permissions"] or 0)
    allowed = member.permissions.administrator or member.permissions.value & needs == needs
    require(allowed or not place.server, "the member lacks the command's permissions")


def command_data(command, subcommands, values, resolved, focused=None):
    options = _options(command, subcommands, values, resolved, focused)
    head = {key: command[key] for key in ("id", "name", "type")}
    return {**head, **({"options": options} if options else {}), **resolved.as_field()}


def _options(command, subcommands, values, resolved, focused):
    declared = {option["name"]: option for option in command.get("options", ())}
    if subcommands:
        inner = named(subcommands[0], declared)
        options = _options(inner, subcommands[1:], values, resolved, focused)
        return [{"name": inner["name"], "type": inner["type"], "options": options}]
    for name, option in declared.items():
        require(focused or name in values or not option.get("required"), f"{name} is required")
    options = []
    for name, value in values.items():
        option = named(name, declared)
        if name == focused:
            require(option.get("autocomplete"), f"{name} has no autocomplete")
            typed = {"value": str(value), "focused": True}
        else:
            typed = {"value": _value(option, value, resolved)}
        options.append({"name": name, "type": option["type"], **typed})
    return options


def _value(option, value, resolved):
    kind, name = OptionType(option["type"]), option["name"]
    if choices := option.get("choices"):
        return _chosen(value, choices, "name")
    if kind is OptionType.user:
        return resolved.user(value)
    if kind is OptionType.attachment:
        return resolved.attachment(value)
    if kind is OptionType.boolean:
        return bool(value)
    if kind in NUMERIC:
        least, most = option.get("min_value", -math.inf), option.get("max_value", math.inf)
        require(least <= value <= most and NUMERIC[kind](value) == value, f"{name} is out of range")
        return NUMERIC[kind](value)
    least, most = option.get("min_length", 1), option.get("max_length", 6000)
    require(least <= len(value) <= most, f"{name} is too short or too long")
    return value


def _chosen(pick, offered, label_key):
    """The value of the choice with that label, or with that very value."""
    by_value = {each["value"]: each["value"] for each in offered}
    return named(pick, by_value | {each[label_key]: each["value"] for each in offered})


def picked_values(part, picks, resolved):
    if part["type"] == Part.USER_SELECT:
        return [resolved.user(member) for member in picks]
    if part["type"] == Part.FILE_UPLOAD:
        return [resolved.attachment(upload) for upload in picks]
    return [_chosen(pick, part["options"], "label") for pick in picks]


def modal_data(modal, answers, resolved):
    """`answers` are by label; an input that they leave out keeps what the modal filled in."""
    for label in answers:
        named(label, modal.inputs)
    components = []
    for position, part in enumerate(modal.payload["components"]):
        sent = {"type": part["type"], "id": 2 * position + 1}
        if part["type"] == Part.LABEL:
            field = part["component"]
            entry = _entry(field, answers.get(part["label"]), resolved)
            head = {"type": field["type"], "id": 2 * position + 2, "custom_id": field["custom_id"]}
            sent["component"] = head | entry
        components.append(sent)
    return {"custom_id": modal.custom_id, "components": components, **resolved.as_field()}


def _entry(field, answer, resolved):
    if field["type"] == Part.TEXT_INPUT:
        text = field.get("value") or "" if answer is None else answer
        least, most = field.get("min_length") or 1, field.get("max_length") or 4000
        left_out = not text and not field.get("required", True)
        require(left_out or least <= len(text) <= most, f"{text!r} is too short or too long")
        return {"value": text}
    if field["type"] == Part.CHECKBOX:
        return {"value": bool(field.get("default") if answer is None else answer)}
    if answer is None:
        values = [each["value"] for each in field.get("options", ()) if each.get("default")]
    else:
        values = picked_values(field, answer if isinstance(answer, list) else [answer], resolved)
    if field["type"] == Part.RADIO_GROUP:
        return {"value": values[0] if values else None}
    return {"values": values}
