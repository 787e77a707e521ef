"""Split prose into sentences, without relying on capital letters."""

import re

from whowrote.text.mapped import Span

_BREAK = re.compile(r"""[.!?…。]["')\]]{0,3}(?=\s)|\n[ \t]*\n""")
_CLOSED = re.compile(r"""[.!?…。]["'”’)\]]*\Z""")
_ABBREVIATION = re.compile(
    r"(?:^|[\s(])(?:e\.g|i\.e|vs|mrs?|ms|dr|prof|st|cf|approx|u\.s|a\.m|p\.m|\d)\.$", re.IGNORECASE
)
_WORDY = re.compile(r"\w")


def split_sentences(text: str) -> list[Span]:
    """The sentences of `text`, trimmed. A stretch with no letter or digit is not one."""
    ends = [
        match.end()
        for match in _BREAK.finditer(text)
        if not _ABBREVIATION.search(text, max(0, match.end() - 8), match.end())
    ]
    spans = []
    for start, end in zip([0, *ends], [*ends, len(text)], strict=True):
        piece = text[start:end]
        if _WORDY.search(piece):
            spans.append((end - len(piece.lstrip()), start + len(piece.rstrip())))
    return spans


def ends_sentence(text: str) -> bool:
    """Whether `text` has words, and stops at a sentence's closing mark."""
    closed = _CLOSED.search(text[-4:]) and not _ABBREVIATION.search(text, max(0, len(text) - 8))
    return bool(closed and _WORDY.search(text))
