"""Results as JSON Lines, CSV or Parquet."""

import csv
import io
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import BinaryIO

from whowrote_server.archives.rows import Result
from whowrote_server.problem import Problem

Writer = Callable[[Iterator[Result], BinaryIO], None]

_FORMULA_SIGNS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def writer_for(path: Path) -> Writer:
    match path.suffix.lower():
        case ".jsonl" | ".ndjson":
            return write_json_lines
        case ".csv":
            return write_csv
        case ".parquet":
            from whowrote_server.archives.parquet import write_parquet

            return write_parquet
    raise Problem(f"--out {path} must end in .jsonl, .csv or .parquet.")


def write_json_lines(results: Iterator[Result], file: BinaryIO) -> None:
    for result in results:
        # ASCII, since this may go to a terminal, which some control codes would drive.
        file.write(result.model_dump_json(ensure_ascii=True, exclude={"kind"}).encode() + b"\n")


def write_csv(results: Iterator[Result], file: BinaryIO) -> None:
    names = [name for name in Result.model_fields if name not in ("kind", "passages")]
    # Without a byte order mark, Excel does not read UTF-8.
    with io.TextIOWrapper(file, "utf-8-sig", newline="") as stream:
        table = csv.writer(stream, quoting=csv.QUOTE_NONNUMERIC)
        table.writerow([*names, "flagged_text"])
        for result in results:
            quotes = "\n\n".join(passage.text for passage in result.passages)
            table.writerow(map(_cell, [*(getattr(result, name) for name in names), quotes]))


def _cell(value: object) -> object:
    """An apostrophe keeps a spreadsheet from running text as a formula."""
    if isinstance(value, str) and value.lstrip().startswith(_FORMULA_SIGNS):
        return f"'{value}"
    return value
