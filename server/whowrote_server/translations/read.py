"""Items from CSV, TSV, JSON Lines, parallel text files, or blocks of lines."""

import io
import re
from collections.abc import Iterator, Mapping
from itertools import dropwhile, groupby
from pathlib import Path
from typing import Literal

from pydantic import ValidationError

from whowrote.files.lines import Row
from whowrote.files.table import read_table
from whowrote.translation.result import Item
from whowrote_server.archives.read.json_lines import read_json_lines
from whowrote_server.problem import Problem
from whowrote_server.text_files import read_text
from whowrote_server.translations.columns import USUAL, ItemColumns

Format = Literal["csv", "jsonl", "lines", "blocks"]
Items = dict[int, Item]
"""By the line on which each starts."""

_FORMATS: dict[str, Format] = {
    ".csv": "csv", ".tsv": "csv", ".jsonl": "jsonl", ".ndjson": "jsonl", ".json": "jsonl"
}  # fmt: skip
_WHOLE = -1  # Characters to read.
_BLOCK = ("source", "reference", "candidate")
_AFTER_BLOCK = re.compile(r"\d*[.,]?\d+(\n[HM?])?|[HM?]", re.IGNORECASE)


def make_item(fields: Mapping[str, object], place: str) -> Item:
    try:
        return Item.model_validate(fields)
    except ValidationError as error:
        first = error.errors()[0]
        raise Problem(f"{place}: {first['loc'][0]}: {first['msg']}.") from None


def read_items(
    file: Path, beside: Mapping[str, Path], format: Format | None, columns: ItemColumns, codec: str
) -> Items:
    """`beside` has the parallel files by role. A file of lines is one document."""
    name = "standard input" if str(file) == "-" else str(file)
    text = read_text(file, codec, _WHOLE)
    format = format or _FORMATS.get(file.suffix.lower()) or _plain_format(text)
    if beside and format != "lines":
        raise Problem(f"{name} is read as {format}. For parallel files, add --format lines.")
    if format == "lines":
        rows = _parallel(name, text, beside, codec)
    elif format == "blocks":
        rows = _blocks(text)
    elif format == "jsonl":
        rows = _by_role(read_json_lines(io.StringIO(text, newline="")), columns)
    else:
        table = read_table(io.StringIO(_unquoted(text), newline=""), name, columns)
        rows = _by_role(table, columns)
    items = {}
    for line, fields in rows:
        if isinstance(fields, str):
            raise Problem(f"{name}, line {line}: {fields}")
        items[line] = make_item(fields, f"{name}, line {line}")
    if not items:
        raise Problem(f"{name} holds no translations.")
    return items


def _lines(text: str) -> list[str]:
    """Less the blank ones at the end. Other blank lines keep parallel files in step."""
    return [line.strip() for line in io.StringIO(text.rstrip(), newline="")]


def _plain_format(text: str) -> Format:
    _, first = next(_paragraphs(text), (0, []))
    if _AFTER_BLOCK.fullmatch("\n".join(first[3:5])):
        return "blocks"
    return "jsonl" if re.match(r'\s*\{\s*"', text) else "lines"


def _parallel(name: str, text: str, beside: Mapping[str, Path], codec: str) -> Iterator[Row]:
    texts = {"candidate": _lines(text)}
    count = len(texts["candidate"])
    for role, file in beside.items():
        texts[role] = lines = _lines(read_text(file, codec, _WHOLE))
        if len(lines) != count:
            raise Problem(
                f"{name} has {count:,} lines and {file} has {len(lines):,}, so line"
                f" {min(count, len(lines)) + 1:,} has no counterpart."
            )
    for number, row in enumerate(zip(*texts.values(), strict=True), 1):
        if any(row):
            yield number, {**dict(zip(texts, row, strict=True)), "document": Path(name).name[:100]}


def _paragraphs(text: str) -> Iterator[tuple[int, list[str]]]:
    for filled, run in groupby(enumerate(_lines(text), 1), lambda line: bool(line[1])):
        if filled:
            numbers, lines = zip(*run, strict=True)
            yield numbers[0], list(lines)


def _blocks(text: str) -> Iterator[Row]:
    for number, lines in _paragraphs(text):
        rest = "\n".join(lines[3:])
        # With a line of text missing, the score would pass for the candidate.
        whole = len(lines) >= 3 and not (len(lines) < 5 and _AFTER_BLOCK.fullmatch(lines[2]))
        if whole and (not rest or _AFTER_BLOCK.fullmatch(rest)):
            yield number, dict(zip(_BLOCK, lines, strict=False))
        else:
            yield (
                number,
                f"this block of {len(lines)} lines is not a source, a reference and a candidate,"
                " then perhaps a score and a label, and then a blank line.",
            )


def _unquoted(text: str) -> str:
    """A corpus in TSV quotes nothing, and there a sentence that opens a quotation would swallow
    the next rows. The model reads no quotation marks, so they can go."""
    tabs = [line.count("\t") for line in io.StringIO(text, newline="") if line.strip()]
    widths = set(dropwhile(lambda count: not count, tabs))
    plain = len(widths) == 1 and tabs.count(0) < len(tabs) / 2
    return text.replace('"', "") if plain else text


def _by_role(rows: Iterator[Row], columns: ItemColumns) -> Iterator[Row]:
    for line, fields in rows:
        yield line, fields if isinstance(fields, str) else _roles(fields, columns)


def _roles(fields: dict[str, object], columns: ItemColumns) -> dict[str, object] | str:
    found: dict[str, object] = {}
    for role in USUAL:
        if name := columns.column(role, tuple(fields)):
            found[role] = fields[name]
        elif role == "candidate" or columns.named.get(role):
            return f"it has {columns.no_text(fields, role)}"
    if isinstance(document := found.get("document"), str | int):
        found["document"] = str(document).strip() or None
    return found
