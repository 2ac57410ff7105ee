"""Screens and forms as Discord's components."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby
from math import ceil
from typing import Any
from zlib import crc32

import discord
from discord import ComponentType

from bot.ui import screen as ui
from bot.ui.fitting import fit
from bot.ui.markup import Plain, escape
from core.language import Language
from core.messages import Message

CustomId = Callable[[str, str], str]  # from an action and its argument
Component = dict[str, Any]


@dataclass(frozen=True)
class Presentation:
    """Whether a screen may have pictures and files. `excuse` says why any are left out."""

    pictures: bool = True
    files: bool = True
    four_colour: bool = False
    excuse: Message | None = None


class ComponentsView(discord.ui.LayoutView):
    """Components as the JSON that Discord reads.

    discord.py's own items are slow to build, and only add waiting for presses, which the router
    does instead.
    """

    def __init__(self, components: list[Component], *, is_whole_message: bool = True) -> None:
        super().__init__(timeout=None)
        self._components, self._is_whole_message = components, is_whole_message
        self.stop()  # discord.py stores no view that has stopped.

    def to_components(self) -> list[Component]:
        return self._components

    def has_components_v2(self) -> bool:
        return self._is_whole_message


def render(
    screen: ui.Screen,
    presentation: Presentation,
    custom_id: CustomId,
    text_button: ui.Button,
    language: Language,
) -> tuple[ComponentsView, dict[str, bytes]]:
    blocks = _as_shown(screen, presentation, text_button)
    names = [block.name for block in blocks if isinstance(block, ui.Download)]
    written = iter(fit([block for block in blocks if isinstance(block, ui.Words)], names, language))
    framed: list[Component] = []
    below: list[Component] = []
    parts = framed
    files: dict[str, bytes] = {}

    def attach(name: str, content: bytes) -> dict[str, str]:
        files[name] = content
        return {"url": f"attachment://{name}"}

    # Neighbouring blocks of words become one component.
    for are_words, run in groupby(blocks, lambda block: isinstance(block, ui.Words)):
        if are_words:
            if text := "\n".join(filter(None, [next(written) for _ in run])):
                parts.append(_json(ComponentType.text_display, content=text))
            continue
        for block in run:
            if isinstance(block, (ui.Cards, ui.Photo)):
                if isinstance(block, ui.Cards):
                    media = attach("cards.png", block.draw(four_colour=presentation.four_colour))
                else:
                    media = attach(f"photo{len(files) + 1}.jpg", block.content)
                picture = {"media": media, "description": _within(1024, block.alt, language)}
                parts.append(_json(ComponentType.media_gallery, items=[picture]))
            elif isinstance(block, ui.Download):
                file = attach(block.name, block.content(language))
                parts.append(_json(ComponentType.file, file=file))
            elif isinstance(block, ui.Buttons):
                parts.extend(_rows(block, custom_id, language))
            elif isinstance(block, ui.Menu):
                parts.append(_menu(block, custom_id, language))
            elif isinstance(block, ui.Edge):
                parts = below
            else:
                parts.append(_json(ComponentType.separator))
    container = _json(ComponentType.container, components=framed, accent_color=int(screen.accent))
    return ComponentsView([container, *below]), files


def render_button(button: ui.Button, custom_id: CustomId, language: Language) -> ComponentsView:
    """A button to stand under a message of plain text."""
    return ComponentsView([*_rows(ui.Buttons(button), custom_id, language)], is_whole_message=False)


def render_form(form: ui.Form, custom_id: CustomId, language: Language) -> discord.ui.Modal:
    modal = discord.ui.Modal(
        title=_within(45, form.title, language), custom_id=custom_id(form.action, form.arg)
    )
    if form.note:
        modal.add_item(discord.ui.TextDisplay(escape(form.note, language)))
    for field in form.fields:
        label, hint = _within(45, field.label, language), _optional(field.hint, language)
        modal.add_item(
            discord.ui.Label(text=label, description=hint, component=_input(field, language))
        )
    modal.stop()
    return modal


def _input(
    field: ui.Field | ui.Upload | ui.Choice, language: Language
) -> discord.ui.Item[discord.ui.Modal]:
    if isinstance(field, ui.Upload):
        return discord.ui.FileUpload(custom_id="file", required=not field.is_optional)
    if isinstance(field, ui.Choice):
        options = [
            discord.SelectOption(label=_within(100, label, language), value=arg, default=is_chosen)
            for label, arg, _, is_chosen in field.options
        ]
        return discord.ui.Select(custom_id=field.name, options=options, required=False)
    return discord.ui.TextInput(
        custom_id=field.name,
        style=discord.TextStyle.long if field.has_lines else discord.TextStyle.short,
        placeholder=_optional(field.example, language),
        default=field.value,
        max_length=field.longest,
        required=not field.is_optional,
    )


def _as_shown(
    screen: ui.Screen, presentation: Presentation, text_button: ui.Button
) -> list[ui.Block]:
    """Replace the pictures and files that may not be sent, and add the Text button if needed."""
    blocks: list[ui.Block] = []
    has_picture = is_lacking = False
    for block in screen.blocks:
        if isinstance(block, ui.Cards) and not presentation.pictures:
            blocks.extend(() if block.is_spelled_out else block.text())
            is_lacking = True
        elif isinstance(block, ui.Photo):
            blocks.extend(filter(None, (block, block.legend)) if presentation.pictures else ())
        else:
            blocks.append(block)
            has_picture |= isinstance(block, ui.Cards)
    if not presentation.files:
        is_lacking |= any(isinstance(block, ui.Download) for block in blocks)
        blocks = [
            b for one in blocks for b in (one.instead if isinstance(one, ui.Download) else [one])
        ]
    if has_picture:
        footnote = [blocks.pop()] if isinstance(blocks[-1], ui.Small) else []
        if isinstance(last := blocks[-1], ui.Buttons) and len(last.buttons) % last.per_row:
            blocks[-1] = ui.Buttons(*last.buttons, text_button)
        else:
            blocks.append(ui.Buttons(text_button))
        blocks += footnote
    if is_lacking and presentation.excuse:
        blocks.append(ui.Small(presentation.excuse))
    return blocks


def _rows(block: ui.Buttons, custom_id: CustomId, language: Language) -> Iterator[Component]:
    buttons = [
        _json(
            ComponentType.button,
            label=_within(80, button.label, language),
            style=discord.ButtonStyle[button.style].value,
            custom_id=custom_id(button.action, button.arg),
            disabled=button.disabled,
        )
        for button in block.buttons
    ]
    # Spread the buttons evenly over the fewest rows: seven are laid out as 3, 2 and 2.
    for rows_left in range(ceil(len(buttons) / block.per_row), 0, -1):
        size = ceil(len(buttons) / rows_left)
        yield _json(ComponentType.action_row, components=buttons[:size])
        buttons = buttons[size:]


def _menu(menu: ui.Menu, custom_id: CustomId, language: Language) -> Component:
    shown = " ".join([menu.action, *(f"{one.arg}:{one.is_chosen}" for one in menu.options)])
    select = _json(
        ComponentType.select,
        # The id changes with the options, or the demo would keep showing the old choice.
        id=crc32(shown.encode()) >> 1,
        custom_id=custom_id(menu.action, ""),
        placeholder=_within(150, menu.placeholder, language),
        options=[
            {
                "label": _within(100, option.label, language),
                "value": option.arg,
                "description": _optional(option.detail, language),
                "default": option.is_chosen,
            }
            for option in menu.options
        ],
        min_values=menu.takes[0],
        max_values=menu.takes[-1],
    )
    return _json(ComponentType.action_row, components=[select])


def _optional(words: Plain | None, language: Language) -> str | None:
    return None if words is None else _within(100, words, language)


def _within(room: int, words: Plain, language: Language) -> str:
    """Translate and truncate, since one overlong label makes Discord refuse the whole screen."""
    text = language.text(words)
    return text if len(text) <= room else f"{text[: room - 1]}…"


def _json(kind: ComponentType, **fields: object) -> Component:
    return {"type": kind.value, **fields}
