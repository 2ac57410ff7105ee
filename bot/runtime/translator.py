"""Translating the commands, options and choices for Discord's command list."""

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from core.language import ENGLISH, language_for
from core.messages import command_name, option_name

_NAMES = {Location.command_name: command_name, Location.parameter_name: option_name}


class Translator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        language = language_for(locale.value)
        if language is ENGLISH:
            return None
        if named := _NAMES.get(context.location):
            return language.text(named(string.message))
        return language.text(string.extras.get("value", string.message))
