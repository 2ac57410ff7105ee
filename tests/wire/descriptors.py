"""Entry points that run Croupier with room for only 256 open files."""

import resource

from bot.cli import app


def as_on_macos():
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    app()


def with_a_low_ceiling():
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256))
    app()
