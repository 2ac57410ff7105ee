"""Screens and forms as Discord's components."""

import io
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import discord
from discord import ui

from bot.ui.fitting import fit
from bot.ui.screen import (
    Block,
    Button,
    Buttons,
    Cards,
    Download,
    Form,
    Menu,
    Screen,
    Small,
    Words,
)

CustomId = Callable[[str, str], str]  # from an action and its argument

_PICTURE = "cards.png"
_ROW = 5


@dataclass(frozen=True)
class Look:
    """How a screen is to be shown, and where something is left out, why."""

    pictures: bool = True
    files: bool = True
    four_colour: bool = False
    excuse: str | None = None


def render(
    screen: Screen, look: Look, custom_id: CustomId, text_button: Button
) -> tuple[ui.LayoutView, list[discord.File]]:
    blocks = _as_shown(screen, look, text_button)
    names = [block.name for block in blocks if isinstance(block, Download)]
    written = iter(fit([block for block in blocks if isinstance(block, Words)], names))
    items: list[ui.Item[Any]] = []
    files = []
    for are_words, run in groupby(blocks, lambda block: isinstance(block, Words)):
        if are_words:
            if text := "\n".join(filter(None, [next(written) for _ in run])):
                items.append(ui.TextDisplay(text))
            continue
        for block in run:
            if isinstance(block, Cards):
                files.append(_file(_PICTURE, block.draw(four_colour=look.four_colour)))
                picture = discord.MediaGalleryItem(files[-1].uri, description=block.alt)
                items.append(ui.MediaGallery(picture))
            elif isinstance(block, Download):
                files.append(_file(block.name, block.content()))
                items.append(ui.File(files[-1].uri))
            elif isinstance(block, Buttons):
                items.extend(_rows(block, custom_id))
            elif isinstance(block, Menu):
                items.append(_menu(block, custom_id))
            else:
                items.append(ui.Separator())
    view = ui.LayoutView(timeout=None)
    view.add_item(ui.Container(*items, accent_colour=screen.accent.value))
    # discord.py stores no view that has stopped, and the router needs none.
    view.stop()
    return view, files


def render_form(form: Form, custom_id: CustomId) -> ui.Modal:
    modal = ui.Modal(title=form.title[:45], custom_id=custom_id(form.action, form.arg))
    for field in form.fields:
        box: ui.TextInput[ui.Modal] = ui.TextInput(
            custom_id=field.name,
            placeholder=field.example,
            default=field.value,
            max_length=field.longest,
        )
        modal.add_item(ui.Label(text=field.label, description=field.hint, component=box))
    modal.stop()
    return modal


def _as_shown(screen: Screen, look: Look, text_button: Button) -> list[Block]:
    blocks: list[Block] = []
    has_picture = is_lacking = False
    for block in screen.blocks:
        if isinstance(block, Cards) and not look.pictures:
            blocks.extend(() if block.is_spelled_out else block.text())
            is_lacking = True
        elif isinstance(block, Download) and not look.files:
            is_lacking = True
        else:
            blocks.append(block)
            has_picture |= isinstance(block, Cards)
    if has_picture:
        last = blocks[-1]
        if isinstance(last, Buttons):
            blocks[-1] = Buttons(*last.buttons, text_button)
        else:
            blocks.append(Buttons(text_button))
    if is_lacking and look.excuse:
        blocks.append(Small(look.excuse))
    return blocks


def _rows(block: Buttons, custom_id: CustomId) -> Iterator[ui.ActionRow[Any]]:
    buttons: list[ui.Button[Any]] = [
        ui.Button(
            label=button.label,
            style=discord.ButtonStyle[button.style],
            custom_id=custom_id(button.action, button.arg),
            disabled=button.disabled,
        )
        for button in block.buttons
    ]
    per_row = _ROW if len(buttons) <= _ROW else _ROW - 1
    return (ui.ActionRow(*buttons[at : at + per_row]) for at in range(0, len(buttons), per_row))


def _menu(menu: Menu, custom_id: CustomId) -> ui.ActionRow[Any]:
    options = [
        discord.SelectOption(label=option.label, value=option.arg, default=option.selected)
        for option in menu.options
    ]
    return ui.ActionRow(
        ui.Select(
            custom_id=custom_id(menu.action, ""), placeholder=menu.placeholder, options=options
        )
    )


def _file(name: str, content: bytes) -> discord.File:
    return discord.File(io.BytesIO(content), name)
