"""Builds the extension into the wheel, so that any install can hand it out."""

import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class ExtensionHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":  # The server finds a checkout's zips where they are built.
            return
        extension = Path(self.root) / "extension"
        zips = [extension / ".output" / name for name in ("chrome.zip", "firefox.zip")]
        if npm := shutil.which("npm"):
            if not (extension / "node_modules").exists():
                subprocess.run([npm, "ci", "--include=dev"], cwd=extension, check=True)
            subprocess.run([npm, "run", "zip"], cwd=extension, check=True)
        elif not all(path.exists() for path in zips):
            sys.exit("Building whowrote needs Node 20.19 or newer, with npm, for its extension.")
        for path in zips:
            build_data["force_include"][str(path)] = f"whowrote_server/extension/{path.name}"
