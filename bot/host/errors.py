"""The errors that stop a `croupier` command before it does its work."""


class StartupError(Exception):
    """The message is one sentence that tells the host what to do."""

    exit_status = 1


class SettingError(StartupError):
    """Starting again cannot help until a setting changes, so a supervisor should not retry."""

    exit_status = 78  # EX_CONFIG
