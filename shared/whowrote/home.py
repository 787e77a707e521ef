"""Where whowrote keeps its state."""

import os
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    folder = os.environ.get("WHOWROTE_HOME") or user_data_path("whowrote", appauthor=False)
    return Path(folder).expanduser()
