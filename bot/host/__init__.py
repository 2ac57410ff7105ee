"""The machine that runs the bot: its settings, logs, limits and start-up errors."""
