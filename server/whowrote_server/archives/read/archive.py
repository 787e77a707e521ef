"""Files of any supported format and compression, as one stream of posts and bad rows."""

import bz2
import gzip
import io
import lzma
import sys
import zlib
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO, Literal, TextIO

from whowrote.files.columns import Columns
from whowrote.files.lines import Row
from whowrote.files.table import read_table
from whowrote_server.archives.read.dates import parse_day
from whowrote_server.archives.read.json_lines import read_json_lines
from whowrote_server.archives.read.stack_exchange import read_stack_exchange
from whowrote_server.archives.rows import BadRow, Place, Post, storable
from whowrote_server.problem import Problem
from whowrote_server.text_files import as_text

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

Format = Literal["csv", "jsonl", "xml"]

_FORMATS: dict[str, Format] = {
    ".csv": "csv",
    ".tsv": "csv",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".json": "jsonl",
    ".xml": "xml",
}
_UNPACKERS: dict[str, Callable[[BinaryIO], Any]] = {
    # Reddit dumps are packed with a window of 2 GiB, which zstd refuses unless told.
    ".zst": lambda raw: zstd.open(raw, options={zstd.DecompressionParameter.window_log_max: 31}),
    ".gz": gzip.open,
    ".xz": lzma.open,
    ".bz2": bz2.open,
}
_DAMAGE = (EOFError, OSError, zlib.error, lzma.LZMAError, zstd.ZstdError)
# A file that opens with this many bad rows is being read the wrong way, and is not just untidy.
_OPENING_ROWS = 100


@dataclass(frozen=True)
class Archive:
    files: list[Path]
    format: Format | None
    encoding: str
    columns: Columns
    date_format: str | None

    def size(self) -> int:
        return sum(file.stat().st_size for file in self.files)

    def posts(self, advance: Callable[[int], None]) -> Iterator[Post | BadRow]:
        """`advance` is told of the bytes read from disk."""
        for file in self.files[1:]:  # A fault in the last file should not wait for hours to show.
            with closing(self._read(file, lambda _: None)) as rows:
                _opening(file, rows)
        for file in self.files:
            with closing(self._read(file, advance)) as rows:
                yield from _opening(file, rows)
                yield from rows

    def _read(self, file: Path, advance: Callable[[int], None]) -> Generator[Post | BadRow]:
        format = self.format or _format_of(file)
        name = storable(str(file))
        # A dump's folder is named for its site, such as cooking.stackexchange.com.
        folder = file.absolute().parent.name
        site = folder if format == "xml" and folder.endswith((".com", ".net")) else None
        unpack = _UNPACKERS.get(file.suffix.lower())
        line = 0
        with io.BufferedReader(_CountedFile(file, advance)) as raw:
            try:
                with as_text(unpack(raw) if unpack else raw, name, self.encoding) as stream:
                    for line, fields in self._rows(stream, name, format):
                        place = Place(name, line)
                        if isinstance(fields, str):
                            yield BadRow(place=place, cause=fields)
                        else:
                            yield self._post(place, fields, format, site)
            except _DAMAGE as error:
                cause = f"the file is damaged or cut short from here on ({error})."
                yield BadRow(place=Place(name, line + 1), cause=cause)

    def _rows(self, stream: TextIO, name: str, format: Format) -> Iterator[Row]:
        if format == "csv":
            return read_table(stream, name, self.columns)
        return read_json_lines(stream) if format == "jsonl" else read_stack_exchange(stream)

    def _post(
        self, place: Place, fields: dict[str, object], format: Format, site: str | None
    ) -> Post | BadRow:
        def bad(cause: str) -> BadRow:
            return BadRow(place=place, cause=storable(cause))

        def value(name: str | None) -> str | None:
            found = fields[name] if name else None
            return None if found is None else storable(str(found)).strip() or None

        names = self.columns.find(tuple(fields))
        if names.text is None:
            return bad(f"it has {self.columns.no_text(fields)}")
        for chosen, found in zip(self.columns.chosen, names, strict=True):
            if chosen and not found:
                return bad(f"it has no column named {chosen}.")
        text = fields[names.text]
        if not isinstance(text, str):
            return bad(f"its {names.text} is not a string.")
        day = value(names.date)
        try:
            created = parse_day(day, self.date_format) if day else None
        except ValueError:
            expected = self.date_format or "2024-12-31 or Unix time"
            return bad(
                f"its date, {str(day)[:40]!r}, is not like {expected}. Describe it with"
                " --date-format, such as %d/%m/%Y, or ignore dates with --date-column ''."
            )
        is_html = format == "xml" and names.text == "Body"
        return Post(place, text, is_html, value(names.id), created, value(names.community) or site)


def _opening(file: Path, rows: Iterator[Post | BadRow]) -> list[Post | BadRow]:
    opening = list(islice(rows, _OPENING_ROWS))
    if not any(isinstance(row, Post) for row in opening):
        raise Problem(str(opening[0]) if opening else f"{file} holds no posts.")
    return opening


def _format_of(file: Path) -> Format:
    suffix = file.suffix.lower()
    if suffix in _UNPACKERS:
        return _FORMATS.get(Path(file.stem).suffix.lower(), "jsonl")
    if suffix not in _FORMATS:
        raise Problem(
            f"The name of {file} does not say its format. It can be CSV, JSON Lines, a Reddit"
            " .zst or Posts.xml: convert it, or say which with --format csv, jsonl or xml."
        )
    return _FORMATS[suffix]


class _CountedFile(io.FileIO):
    def __init__(self, file: Path, advance: Callable[[int], None]) -> None:
        super().__init__(file)
        self._advance = advance

    def readinto(self, buffer: Any) -> int:
        count = super().readinto(buffer) or 0
        self._advance(count)
        return count
