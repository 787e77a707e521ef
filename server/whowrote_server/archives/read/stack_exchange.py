"""Stack Exchange's Posts.xml and Comments.xml.

Each `<row>` is parsed alone. An XML parser given the whole file would stop for good at the first
bad row, and would expand whatever entities the file declares.
"""

import re
from collections.abc import Iterator
from typing import TextIO
from xml.etree import ElementTree

from whowrote.files.lines import MAX_ROW, Row, fault_in

_CHUNK = 2**16
_ROW = re.compile(r"row[\s/>]")


def read_stack_exchange(stream: TextIO) -> Iterator[Row]:
    in_comment = False
    for number, tag in _tags(stream):
        if in_comment or tag.startswith("!--"):
            in_comment = "-->" not in tag
        elif _ROW.match(tag):
            yield number, fault_in(tag) or _parse(tag)
        elif fault := fault_in(tag):
            yield number, fault


def _tags(stream: TextIO) -> Iterator[tuple[int, str]]:
    """What follows each `<`, with its line. No attribute can hold that sign."""
    line = start = 1
    tag = ""
    while chunk := stream.read(_CHUNK):
        for index, piece in enumerate(chunk.split("<")):
            if index:
                yield start, tag
                start, tag = line, ""
            if len(tag) <= MAX_ROW:
                tag += piece
            line += piece.count("\n")
    yield start, tag


def _parse(tag: str) -> dict[str, object] | str:
    closing = "" if tag.rstrip().endswith("/>") else "</row>"
    try:
        return dict(ElementTree.fromstring(f"<{tag}{closing}").attrib)
    except ElementTree.ParseError as error:
        return f"it is not a whole <row /> element ({error.msg.partition(':')[0]})."
