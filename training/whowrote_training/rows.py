"""Labelled posts and other rows, as JSON Lines or CSV."""

import lzma
import re
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Annotated, Literal, TypeVar

from pydantic import BaseModel, BeforeValidator, ValidationError, model_validator

from whowrote import SetupError
from whowrote.files.columns import Columns, Names
from whowrote.files.table import read_table

_LIST_OR_HEADING = re.compile(r"^ {0,3}(?:[-*+]|\d+[.)]|#{1,6}) +\S", re.MULTILINE)
_FORUM_SOURCES = ("reddit_", "grid_reddit", "so_", "se_")
# People's answers in these two have their code unfenced, so they are not prose to judge by.
_UNFENCED_SOURCES = ("so_kabir", "so_dasilva")

_TABLES = (".csv", ".tsv")
_SUFFIXES = (".jsonl", ".jsonl.xz", *_TABLES)

Line = TypeVar("Line", bound=BaseModel)


def _lower(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


Split = Annotated[Literal["train", "dev", "test"], BeforeValidator(_lower)]


def split_of(text: str) -> Split:
    """For rows that name none: a tenth each go to dev and test, by their text."""
    tenth = zlib.crc32(text.encode()) % 10
    return "dev" if tenth == 0 else "test" if tenth == 1 else "train"


class Record(BaseModel, frozen=True, coerce_numbers_to_str=True):
    """A row whose field names may be in any case."""

    @model_validator(mode="before")
    @classmethod
    def _any_case(cls, row: object) -> object:
        return {_lower(key): each for key, each in row.items()} if isinstance(row, dict) else row


class Row(Record, frozen=True, extra="allow"):
    text: str
    label: Annotated[Literal["human", "ai", "mixed"], BeforeValidator(_lower)]
    source: str = ""
    """Defaults to the file's name."""
    group: str | None = None
    """The thread or prompt. Rows of one group belong in one split."""
    domain: str | None = None
    community: str | None = None
    kind: str | None = None
    prompt: str | None = None
    generator: str | None = None

    @property
    def on_forum(self) -> bool:
        """Whether it is from Reddit or Stack Exchange."""
        return self.source.startswith(_FORUM_SOURCES)

    @property
    def polished(self) -> bool:
        return bool(_LIST_OR_HEADING.search(self.text))


def find_files(paths: Iterable[Path]) -> list[Path]:
    """Each path is a file, or a folder of JSON Lines, CSV and TSV files."""
    files = []
    for path in paths:
        found = (
            [path]
            if path.is_file()
            else [each for each in path.glob("*") if each.name.lower().endswith(_SUFFIXES)]
        )
        if not found:
            raise SetupError(
                f"{path} is neither a file nor a folder with .jsonl or .csv files in it."
            )
        files += sorted(found)
    return files


def open_lines(path: Path, mode: Literal["r", "w", "a"]) -> IO[str]:
    encoding = "utf-8-sig" if mode == "r" else "utf-8"
    if path.suffix == ".xz":
        return lzma.open(path, f"{mode}t", encoding=encoding)  # type: ignore[return-value]
    return path.open(mode, encoding=encoding)


@dataclass(frozen=True)
class _KnownColumns(Columns):
    """To the table reader, the header is the line that names one of a row's fields."""

    known: tuple[str, ...]

    def find(self, fields: tuple[str, ...]) -> Names:
        return Names(text=next((each for each in fields if _lower(each) in self.known), None))

    def no_text(self, fields: Iterable[str]) -> str:
        return f"no header line. It should name columns such as {', '.join(self.known[:3])}."


def _table_rows(path: Path, shape: type[BaseModel]) -> Iterator[tuple[int, object]]:
    columns = _KnownColumns(Names(), tuple(shape.model_json_schema()["properties"]))
    with path.open(encoding="utf-8-sig", newline="") as stream:
        for number, cells in read_table(stream, str(path), columns):
            if isinstance(cells, str):
                raise SetupError(f"{path}, line {number}: {cells}")
            filled = {key: text for key, each in cells.items() if (text := str(each).strip())}
            yield number, {_lower(key): text for key, text in filled.items()}


def read_lines(path: Path, shape: type[Line]) -> Iterator[Line]:
    number = 0
    try:
        if path.suffix.lower() in _TABLES:
            for number, cells in _table_rows(path, shape):  # noqa: B007
                yield shape.model_validate(cells)
            return
        with open_lines(path, "r") as lines:
            for number, line in enumerate(lines, 1):  # noqa: B007
                if line.strip():
                    yield shape.model_validate_json(line)
    except ValidationError as error:
        first = error.errors()[0]
        cause = ": ".join([*map(str, first["loc"]), first["msg"]])
        raise SetupError(f"{path}, line {number}: {cause}.") from None
    except (UnicodeDecodeError, lzma.LZMAError, EOFError) as error:
        raise SetupError(f"{path} is not text in UTF-8: {error}.") from None


def read_file(path: Path) -> Iterator[Row]:
    for row in read_lines(path, Row):
        if not row.source:
            row = row.model_copy(update={"source": path.name.split(".")[0]})
        if not (row.label == "human" and row.source in _UNFENCED_SOURCES):
            yield row


def read_rows(paths: Iterable[Path]) -> list[Row]:
    return [row for path in find_files(paths) for row in read_file(path)]


def dump_row(row: Row) -> str:
    return row.model_dump_json(exclude_none=True) + "\n"
