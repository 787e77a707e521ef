"""Results that outlive a stopped run, so that a finished stage is not run again."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

Result = TypeVar("Result")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A file to write, which takes the place of `path` only once it is whole."""
    draft = path.with_name(f"part-{path.name}")
    yield draft
    draft.replace(path)


def once(path: Path, stage: Callable[[], Result]) -> Result:
    """What `stage` returns, as JSON kept in `path`."""
    if not path.exists():
        with replacing(path) as draft:
            draft.write_text(json.dumps(stage()), encoding="utf-8")
    result: Result = json.loads(path.read_bytes())
    return result
