"""Find the sentences of a Markdown or plain text that may be reworded, and what in them may not."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass

from whowrote.text.code import code_lines, is_indented_prose
from whowrote.text.mapped import Span
from whowrote.text.markdown import events
from whowrote.text.sentences import split_sentences

_LEFT_ALONE = {"BlockQuote", "Table", "Heading", "CodeBlock", "HtmlBlock"}
_STRESS = {"Emphasis", "Strong", "Strikethrough"}
_ADDRESS = re.compile(
    r"(?:https?://|www\.)[^\s\0]*[^\s\0.,;:!?)]|(?<![\w.+-])[\w.+-]+@\w[\w.-]*\w"
    r"|(?<![\w/])(?:/?[ur]/|@)\w[\w-]*"
)
# A line break ends a sentence, unless the line was only wrapped.
_RUN = re.compile(r"(?:[^\0\r\n]|(?<=[\w,])\r?\n(?=[ \t]*[a-z]+\b(?![.)] )))+")
_BULLET = re.compile(r"""(?:[^\w"'“‘(\[$€£#~.<+-]|\(?\w[.)] |[-+.] )*""")


@dataclass(frozen=True, slots=True)
class Found:
    start: int
    end: int
    fixed: list[Span]
    """Code, links and stressed words, from the sentence's start."""


def _inline(text: str) -> Iterator[tuple[Span, bool]]:
    """Each stretch of running text, and whether it is fixed."""
    # With one byte a character, the parser's offsets are code points.
    plain, done = re.sub(r"[^\x01-\x7f]", "x", text), 0
    for kind, value, start, end in events(plain):
        if start < done:
            continue
        tag = next(iter(value)) if isinstance(value, dict) else value
        opens = tag if kind == "Start" else None
        if opens in _LEFT_ALONE:
            if value != {"CodeBlock": "Indented"} or not is_indented_prose(text[start:end]):
                done = end
        elif opens in _STRESS and text[start:end].rstrip("*_~").endswith((".", "?", "!", ":")):
            continue  # A whole sentence or a label: its marks only bound it.
        elif kind in ("Code", "InlineHtml") or opens in ("Link", "Image", *_STRESS):
            done = end
            yield (start, end), True
        elif kind in ("Text", "SoftBreak"):
            yield (start - (text[start - 1 : start] == "\\"), end), False


def find_sentences(text: str) -> list[Found]:
    """Quotes, headings, tables and blocks of code hold none."""
    # In `mask`, what is not running text is \0, and what is fixed is a word that hides its stops.
    letters, fixed = ["\0"] * len(text), []
    for (start, end), is_fixed in _inline(text):
        letters[start:end] = "x" * (end - start) if is_fixed else text[start:end]
        fixed += [(start, end)] * is_fixed
    for address in _ADDRESS.finditer("".join(letters)):
        letters[slice(*address.span())] = "x" * len(address[0])
        fixed.append(address.span())
    for start, end in code_lines("".join(letters)):
        letters[start:end] = "\0" * (end - start)
    mask = re.sub(r"(?<=\n)\0+", lambda gap: _indent(text, gap), "".join(letters))
    fixed.sort()
    found = []
    for run in _RUN.finditer(mask):
        for first, last in split_sentences(run[0]):
            start, end = run.start() + first, run.start() + last
            if bullet := _BULLET.match(mask, start, end):
                start = bullet.end()
            inside = fixed[bisect_left(fixed, (start,)) : bisect_left(fixed, (end,))]
            if start < end:
                found.append(Found(start, end, [(a - start, b - start) for a, b in inside]))
    return found


def _indent(text: str, gap: re.Match[str]) -> str:
    """The indent of a wrapped line does not end its sentence."""
    skipped = text[slice(*gap.span())]
    return skipped if skipped.isspace() else gap[0]
