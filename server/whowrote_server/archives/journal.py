"""A scan's progress on disk: a line that says which scan it is, then a line for each row done."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from whowrote_server.archives.rows import BadRow, Result
from whowrote_server.problem import Problem

FORMAT = 1
_ROW: TypeAdapter[Result | BadRow] = TypeAdapter(Result | BadRow)


class Journal:
    def __init__(self, path: Path, scan: dict[str, str]) -> None:
        """`scan` is everything that decides the results, by a name fit for a message."""
        self.path = path
        self._header = {"format": FORMAT, **scan}

    def resume(self) -> int:
        """Start the journal, or drop whatever a crash left half written. Counts the rows done."""
        if not self.path.exists() or not self.path.stat().st_size:
            self.path.write_text(json.dumps(self._header) + "\n", "utf-8")
        with self.path.open("rb+") as file:
            self._check(file.readline())
            done, end = 0, file.tell()
            for line in file:
                try:
                    _ROW.validate_json(line)
                except ValidationError:
                    break
                if line.endswith(b"\n"):
                    done, end = done + 1, end + len(line)
            file.truncate(end)
        return done

    def add(self, rows: Iterable[Result | BadRow]) -> None:
        with self.path.open("ab") as file:
            file.writelines(_ROW.dump_json(row) + b"\n" for row in rows)

    def rows(self) -> Iterator[Result | BadRow]:
        with self.path.open("rb") as file:
            file.readline()
            yield from map(_ROW.validate_json, file)

    def _check(self, line: bytes) -> None:
        try:
            saved = dict(json.loads(line))
        except (ValueError, TypeError):
            saved = {}
        if changed := [name for name, now in self._header.items() if saved.get(name) != now]:
            raise Problem(
                f"{self.path} holds an unfinished scan, but its {changed[0]} is not the same."
                " Run that scan's command again, or start over with --overwrite."
            )
