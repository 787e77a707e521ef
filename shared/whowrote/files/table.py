"""CSV as spreadsheets save it: any usual separator, with titles or empty rows above the header."""

import csv
from collections.abc import Iterator
from itertools import chain, islice
from typing import TextIO

from whowrote.errors import SetupError
from whowrote.files.columns import Columns
from whowrote.files.lines import MAX_ROW, Row, bounded_lines, fault_in

# The first stands for no separator at all, so that a lone column keeps its commas.
_SEPARATORS = "\x1f,;\t|"
_HEADER_LINES = 30

csv.field_size_limit(MAX_ROW)


def read_table(stream: TextIO, name: str, columns: Columns) -> Iterator[Row]:
    lines = bounded_lines(stream)
    head = list(islice(lines, _HEADER_LINES))
    above, separator, header = _find_header(head, name, columns)
    reader = csv.reader(chain(head[above + 1 :], lines), delimiter=separator, strict=True)
    while True:
        first = above + 2 + reader.line_num
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            last = above + 1 + reader.line_num
            reach = f", through line {last:,}" if last > first else ""
            yield first, f"its quotes or its length are wrong{reach} ({error})."
            continue
        if fault := fault_in(separator.join(cells)):
            yield first, fault
        elif _filled(cells[len(header) :]):
            yield first, f"it has {len(cells)} cells and the header {len(header)}. Quote its text."
        elif _filled(cells) and cells != header:
            yield first, dict(zip(header, cells, strict=False))


def _find_header(head: list[str], name: str, columns: Columns) -> tuple[int, str, list[str]]:
    """Of the lines that name a text column, the first with the most columns."""
    best: tuple[int, str, list[str]] = (0, "", [])
    for index, line in enumerate(head):
        for separator in _SEPARATORS:
            cells = _cells(line, separator)
            if columns.find(tuple(cells)).text and _filled(cells) > _filled(best[2]):
                best = index, separator, cells
        # A title such as "Comments" can pass for a header, but not for one of several columns.
        if _filled(best[2]) > 1:
            break
    if not best[2]:
        first = next((line for line in head if line.strip()), None)
        if first is None:
            raise SetupError(f"{name} is empty.")
        if fault := fault_in(first):
            raise SetupError(f"{name}: {fault}")
        raise SetupError(f"{name} has {columns.no_text([first.strip()])}")
    text = columns.find(tuple(best[2])).text
    if best[2].count(text or "") > 1:
        raise SetupError(f"{name} has two columns named {text}. Rename one.")
    return best


def _cells(line: str, separator: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=separator))
    except csv.Error:
        return []


def _filled(cells: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)
