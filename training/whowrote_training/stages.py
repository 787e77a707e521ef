"""Results that outlive a stopped run, so that a finished stage is not run again."""

import json
import pickle
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from whowrote.files.replace import replacing

Result = TypeVar("Result")


def once(path: Path, stage: Callable[[], Result]) -> Result:
    """What `stage` returns, kept in `path`: as JSON if it is named so, and otherwise pickled."""
    as_json = path.suffix == ".json"
    if not path.exists():
        made = stage()
        with replacing(path) as draft:
            draft.write_bytes(json.dumps(made).encode() if as_json else pickle.dumps(made))
    result: Result = (json if as_json else pickle).loads(path.read_bytes())
    return result
