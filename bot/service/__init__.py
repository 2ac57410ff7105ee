"""Running the bot: its start, Discord client, daily chores, metrics, doctor and backups."""
