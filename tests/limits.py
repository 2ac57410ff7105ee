"""Discord's size limits, checked on a message or modal as it is sent: plain dicts and lists."""

from collections import Counter
from enum import IntEnum
from urllib.parse import unquote, urlsplit

COMPONENTS_V2 = 1 << 15
# Not a documented limit: Discord has been seen to answer HTTP 500 a little above it.
TEXT_BYTES = 10_000


def as_read(label):
    """Without the invisible mark that keeps a suit from becoming an emoji."""
    return label.removesuffix("\ufe0e")


class Part(IntEnum):
    """Discord's component types."""

    ROW = 1
    BUTTON = 2
    SELECT = 3
    TEXT_INPUT = 4
    USER_SELECT = 5
    ROLE_SELECT = 6
    MENTIONABLE_SELECT = 7
    CHANNEL_SELECT = 8
    SECTION = 9
    TEXT = 10
    THUMBNAIL = 11
    GALLERY = 12
    FILE = 13
    SEPARATOR = 14
    CONTAINER = 17
    LABEL = 18
    FILE_UPLOAD = 19
    RADIO_GROUP = 21
    CHECKBOX_GROUP = 22
    CHECKBOX = 23


SELECTS = {part for part in Part if part.name.endswith("SELECT")}

# The least and greatest length of a field, wherever that field is present.
MESSAGE = {"content": (0, 2000), "embeds": (0, 10)}
MODAL = {"title": (1, 45), "custom_id": (1, 100), "components": (1, 5)}
EMBED = {"title": (0, 256), "description": (0, 4096), "fields": (0, 25)}
OPTION = {"label": (1, 100), "value": (1, 100), "description": (0, 100)}
ALT_TEXT = {"description": (0, 1024)}
PARTS = {
    **{select: {"placeholder": (0, 150), "options": (1, 25)} for select in SELECTS},
    Part.ROW: {"components": (1, 5)},
    Part.BUTTON: {"label": (0, 80), "url": (1, 512)},
    Part.TEXT_INPUT: {"label": (1, 45), "value": (0, 4000), "placeholder": (0, 100)},
    Part.SECTION: {"components": (1, 3)},
    Part.TEXT: {"content": (1, 4000)},
    Part.THUMBNAIL: ALT_TEXT,
    Part.GALLERY: {"items": (1, 10)},
    Part.CONTAINER: {"components": (1, 40)},
    Part.LABEL: {"label": (1, 45), "description": (0, 100)},
    Part.RADIO_GROUP: {"options": (2, 10)},
    Part.CHECKBOX_GROUP: {"options": (1, 10)},
}


def broken_limits(payload, files=None):
    """Every limit that a message, a modal or a list of autocomplete choices breaks, in words.

    `files` names the message's files; by default they are the payload's `attachments`.

    >>> broken_limits({"content": "Pick a card."})
    []
    >>> broken_limits({"content": "x" * 2001})
    ['message content: 2001, outside 0 to 2000']
    """
    if "choices" in payload:
        return list(_check_choices(payload))
    parts = list(walk(payload.get("components")))
    if "title" in payload:
        return [*_check_modal(payload, parts), *_check_parts(parts)]
    if files is None:
        files = [file["filename"] for file in payload.get("attachments") or ()]
    return [
        *_check_message(payload, parts),
        *_check_parts(parts),
        *_check_files(payload, parts, list(files)),
    ]


def walk(components):
    """Each component and everything nested in it, in reading order."""
    for part in components or ():
        yield part
        yield from walk(part.get("components"))
        yield from walk([part[key] for key in ("accessory", "component") if key in part])


def _within(what, size, least, most):
    if not least <= size <= most:
        yield f"{what}: {size}, outside {least} to {most}"


def _lengths(what, holder, bounds):
    for field, (least, most) in bounds.items():
        if holder.get(field) is not None:
            yield from _within(f"{what} {field}", len(holder[field]), least, most)


def _repeats(what, values):
    return (f"{what} {value!r} is repeated" for value, n in Counter(values).items() if n > 1)


def _check_choices(payload):
    yield from _lengths("autocomplete", payload, {"choices": (0, 25)})
    for choice in payload["choices"]:
        yield from _within("choice name", len(choice["name"]), 1, 100)
        yield from _within("choice value", len(str(choice["value"])), 0, 100)


def _check_modal(modal, parts):
    yield from _lengths("modal", modal, MODAL)
    for part in parts:
        if part["type"] == Part.BUTTON or part.get("disabled"):
            yield "a modal holds no button and nothing disabled"
        if part["type"] == Part.CHECKBOX and part.get("required"):
            yield "a lone checkbox cannot be required"
        if part["type"] == Part.TEXT_INPUT:
            yield from _within("text input max_length", part.get("max_length") or 1, 1, 4000)
        if part["type"] == Part.FILE_UPLOAD:
            yield from _within("file upload max_values", part.get("max_values") or 1, 1, 10)


def _check_message(message, parts):
    yield from _lengths("message", message, MESSAGE)
    yield from _check_embeds(message.get("embeds") or ())
    if not _is_v2(message):
        rows = message.get("components") or ()
        yield from _within("rows", len(rows), 0, 5)
        if any(row["type"] != Part.ROW for row in rows):
            yield "layout components need the Components V2 flag"
        return
    for field in ("content", "embeds", "poll", "sticker_ids"):
        if message.get(field):
            yield f"a Components V2 message cannot have {field}"
    text = "".join(part["content"] for part in parts if part["type"] == Part.TEXT)
    yield from _within("components", len(parts), 1, 40)
    yield from _within("characters of text", len(text), 0, 4000)
    yield from _within("bytes of text", len(text.encode()), 0, TEXT_BYTES)


def _check_embeds(embeds):
    total = 0
    for embed in embeds:
        yield from _lengths("embed", embed, EMBED)
        texts = [
            ("footer", embed.get("footer", {}).get("text", ""), 2048),
            ("author", embed.get("author", {}).get("name", ""), 256),
            *(("field name", field["name"], 256) for field in embed.get("fields", ())),
            *(("field value", field["value"], 1024) for field in embed.get("fields", ())),
        ]
        for what, text, most in texts:
            yield from _within(f"embed {what}", len(text), 0, most)
            total += len(text)
        total += len(embed.get("title", "")) + len(embed.get("description", ""))
    yield from _within("characters in embeds", total, 0, 6000)


def _check_parts(parts):
    yield from _repeats("custom id", (part["custom_id"] for part in parts if "custom_id" in part))
    for part in parts:
        kind = Part(part["type"])
        name = kind.name.lower().replace("_", " ")
        yield from _lengths(name, part, {"custom_id": (1, 100), **PARTS.get(kind, {})})
        for option in part.get("options", ()):
            yield from _lengths("option", option, OPTION)
        yield from _repeats("option value", (each["value"] for each in part.get("options", ())))
        for item in part.get("items", ()):
            yield from _lengths("gallery item", item, ALT_TEXT)
        yield from _check_nesting(part)


def _check_nesting(part):
    children = [child["type"] for child in part.get("components", ())]
    if part["type"] == Part.ROW and len(children) > 1 and SELECTS.intersection(children):
        yield "a select must be alone in its row"
    if part["type"] == Part.CONTAINER and Part.CONTAINER in children:
        yield "containers do not nest"
    if part["type"] == Part.SECTION:
        accessory = part.get("accessory", {}).get("type")
        if set(children) - {Part.TEXT} or accessory not in (Part.BUTTON, Part.THUMBNAIL):
            yield "a section holds texts and one button or thumbnail"


def _check_files(message, parts, files):
    yield from _within("files", len(files), 0, 10)
    yield from _repeats("file name", files)
    for attachment in message.get("attachments") or ():
        yield from _lengths("attachment", attachment, ALT_TEXT)
    shown = set()
    for url in _media_urls(message, parts):
        if url.startswith("attachment://"):
            name = url.removeprefix("attachment://")
            if name not in files:
                yield f"{url} is not among the files"
        else:
            # A message read back from Discord has download addresses in their place.
            name = unquote(urlsplit(url).path.rpartition("/")[2])
            if name not in files and any(p.get("file", {}).get("url") == url for p in parts):
                yield f"a file component cannot show {url}"
        shown.add(name)
    if _is_v2(message):
        yield from (f"no component shows the file {name}" for name in files if name not in shown)


def _media_urls(message, parts):
    for part in parts:
        for holder in (part, *part.get("items", ())):
            yield from (holder[key]["url"] for key in ("media", "file") if key in holder)
    for embed in message.get("embeds") or ():
        yield from (embed[key]["url"] for key in ("image", "thumbnail") if key in embed)


def _is_v2(message):
    return bool((message.get("flags") or 0) & COMPONENTS_V2)
