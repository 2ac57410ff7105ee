"""Name an old Python as the cause. Left to itself, pip reports conflicting dependencies."""

import platform

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class PythonCheck(BuildHookInterface):
    def initialize(self, version, build_data):
        needed, found = self.metadata.core.python_constraint, platform.python_version()
        if not needed.contains(found, prereleases=True):
            raise SystemExit(
                f"Croupier needs Python {self.metadata.core.requires_python}, and this is {found}. "
                "Delete .venv, and make it again with a newer Python."
            )
