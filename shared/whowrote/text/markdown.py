"""Keep the words that a post's author wrote; drop its markup, code, quotes and tables."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pyromark

from whowrote.text.code import is_indented_prose
from whowrote.text.mapped import Mapped

_OPTIONS = (
    pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_TASKLISTS
)
_SKIPPED = {"BlockQuote", "Table", "Image", "CodeBlock"}
_INLINE = {"Emphasis", "Strong", "Strikethrough", "Link", "Image"}
_SKIPPED_HTML = ("code>", "pre>", "blockquote>", "table>")
# A name in backticks is part of its sentence, as it is on the rendered page. More is a snippet.
_NAME_CHARACTERS = 40

_Piece = tuple[str, int, int]  # text, and its range in UTF-8 bytes


def events(text: str) -> Iterator[tuple[str, Any, int, int]]:
    """Each of the parser's events: its kind, its value, and its range in UTF-8 bytes."""
    event: Any
    for event, where in pyromark.events_with_range(text, options=_OPTIONS):
        kind, value = (event, "") if isinstance(event, str) else next(iter(event.items()))
        yield kind, value, where["start"], where["end"]


def _pieces(text: str, data: bytes, names: list[str]) -> Iterator[_Piece]:
    """Yield the prose in order, with "\\n\\n" after each block. `names` collects inline code."""
    skip_until = last = 0
    in_html = False
    for kind, value, start, end in events(text):
        if start < skip_until:
            continue
        if kind in ("Start", "End"):
            tag = value if isinstance(value, str) else next(iter(value))
            if tag not in _INLINE and last:
                in_html = False
                yield "\n\n", last - 1, last
            if kind == "Start" and tag in _SKIPPED:
                indented = value == {"CodeBlock": "Indented"}
                if not (indented and is_indented_prose(data[start:end].decode())):
                    skip_until = end
        elif kind == "InlineHtml" and value.lower().endswith(_SKIPPED_HTML):
            in_html = not value.startswith("</")
        elif kind in ("SoftBreak", "HardBreak") or (kind == "InlineHtml" and "<br" in value):
            yield "\n", start, end
        elif kind == "Text" and value and not in_html:
            last = end
            yield value, start, end
        elif kind == "Code" and 0 < len(value) <= _NAME_CHARACTERS:
            last = end
            names.append(value)
            yield value, start, end


def strip_markdown(source: Mapped) -> tuple[Mapped, int]:
    """The running text of `source`, and how many of its words are inline code."""
    data = source.text.encode()
    names: list[str] = []
    pieces = list(_pieces(source.text, data, names))
    if not pieces:
        return Mapped.of(""), 0
    texts, starts, ends = zip(*pieces, strict=True)
    ranges = np.array([starts, ends])
    if len(data) != len(source.text):
        first_bytes = np.flatnonzero(np.frombuffer(data, np.uint8) & 0xC0 != 0x80)
        ranges = np.searchsorted(first_bytes, ranges, side="right") - 1 + (ranges == len(data))
    # Most pieces are copied letter for letter. An entity or a name in backticks is not: it is
    # pinned to both ends of its range.
    lengths = np.array([len(text) for text in texts])
    after = np.cumsum(lengths)
    last = np.maximum(ranges[1] - 1, ranges[0])
    origin = np.arange(after[-1]) + np.repeat(ranges[0] - (after - lengths), lengths)
    origin = np.minimum(origin, np.repeat(last, lengths))
    closing = origin.copy()
    closing[after - 1] = last
    mapped = Mapped("".join(texts), source.starts[origin], source.ends[closing])
    return mapped, sum(len(name.split()) for name in names)
