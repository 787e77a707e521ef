"""Sort rendered text into a title, an abstract and sections, and tidy it."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from whowrote.paper import placeholders as stand_ins
from whowrote_training.papers.kinds import kinds_of, plain_heading
from whowrote_training.papers.latex.render import BREAK, Mark, Piece
from whowrote_training.papers.latex.vocabulary import ACKNOWLEDGMENTS
from whowrote_training.papers.paper import BrokenPaper, Paper, Section

_SUBHEADING = "\x01"  # Ends one, until the text is tidy.
_PROSE_WORDS = 40  # Before the first heading, a shorter paragraph is an author's name or the like.
_STAND_IN = "|".join((stand_ins.CITE, stand_ins.REF, stand_ins.URL, stand_ins.INLINE_EQ))
_REPAIRS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"(?<!\S)(?=\S*\\)\S*[^\s.,;:)]", stand_ins.CODE),  # Written with \textbackslash.
        (rf"(?<=[\w.,%)])({_STAND_IN})", r" \1"),
        (rf"({_STAND_IN})(?=[^\W_])(?!(?:th|[a-hs])\b)", r"\1 "),
        (r"[^\S\n]+", " "),
        (r" \( ?\)", ""),
        (r" (?=[.,;:!?](?:\s|$)|\))|(?<=\() ", ""),
        (r" ?\n\s*", "\n"),
        (r"(?m)^[-.,;: \x01]*(?:\n|\Z)", ""),
        (r"(?<=[\w,])\n(?=[a-z])", " "),  # A figure or an equation had split the sentence.
        (rf"(?<=[\w,:])\n(?=(?:{stand_ins.EQ}|{stand_ins.CODE}))", " "),
        (_SUBHEADING, ""),
    ]
]
_ABSTRACT_LABEL = re.compile(r"(?:Abstract|ABSTRACT)(?: ?[.:—–]+\s*| - |\n)")
_TYPED_ABSTRACT = re.compile(rf"(?m)^(?:{_ABSTRACT_LABEL.pattern}|(?:Abstract|ABSTRACT) (?=[A-Z]))")
_KEYWORDS = re.compile(r"(?im)^(?:key ?words|index terms)\b.*")


@dataclass
class _Part:
    heading: str
    in_appendix: bool = False
    pieces: list[str] = field(default_factory=list)


def _tidy(pieces: Iterable[str]) -> str:
    """One paragraph to a line."""
    text = unicodedata.normalize("NFC", "".join(pieces))
    for pattern, replacement in _REPAIRS:
        text = pattern.sub(replacement, text)
    return text.strip()


def _line(text: str) -> str:
    return _tidy([text.replace(BREAK, " ")])


def _final(text: str) -> str:
    return stand_ins.mask(text).strip().replace(BREAK, "\n\n")


def _thanks(heading: Mark) -> bool:
    """Acknowledgments are often a subheading, but no part of the conclusion above them."""
    return bool(ACKNOWLEDGMENTS.fullmatch(plain_heading(heading.text)))


def _sort(pieces: Sequence[Piece]) -> tuple[str, str, list[_Part]]:
    """The title, the abstract, and the parts. The first part is what precedes any heading."""
    marks = [piece for piece in pieces if isinstance(piece, Mark) and not _thanks(piece)]
    headings = [m for m in marks if m.what == "heading" and plain_heading(m.text) != "abstract"]
    top = min((mark.level for mark in headings), default=1)
    if top == 0 and sum(mark.level == 0 for mark in headings) == 1:
        top = 1  # One chapter of a book is a paper.
    parts, abstracts, in_appendix = [_Part("")], list[list[str]](), False
    into = parts[0].pieces
    for piece in pieces:
        if isinstance(piece, str):
            into.append(piece)
        elif piece.what == "appendix":
            in_appendix = True
        elif piece.what == "stopabstract":
            into = parts[-1].pieces
        elif piece.what == "startabstract" or (
            piece.what == "heading" and plain_heading(piece.text) == "abstract"
        ):
            # A later one, as in a supplement, stays in the section that it stands in.
            if len(parts) == 1 or not abstracts:
                abstracts.append(into := [])
        elif piece.what == "heading" and (piece.level <= top or _thanks(piece)):
            parts.append(_Part(_line(piece.text), in_appendix))
            into = parts[-1].pieces
        elif piece.what == "heading":
            into.append(f"{BREAK}{_line(piece.text)}{_SUBHEADING}{BREAK}")
    title = next(filter(None, (_line(mark.text) for mark in marks if mark.what == "title")), "")
    return title, next(filter(None, map(_tidy, abstracts)), ""), parts


def outline(pieces: Sequence[Piece], source: str) -> Paper:
    title, abstract, (lead, *parts) = _sort(pieces)
    opening = _tidy(lead.pieces)
    if not abstract and (typed := _TYPED_ABSTRACT.search(opening)):
        abstract, _, opening = opening[typed.end() :].partition(BREAK)
    if not abstract and parts and plain_heading(parts[0].heading) == "summary":
        abstract = _tidy(parts.pop(0).pieces)
    if typed := _ABSTRACT_LABEL.match(abstract):
        abstract = abstract[typed.end() :]

    kinds = kinds_of(["" if part.in_appendix else part.heading for part in parts])
    sections = [
        Section(part.heading, kind, text)
        for part, kind in zip(parts, kinds, strict=True)
        if (text := _final(_tidy(part.pieces)))
        or plain_heading(part.heading) not in ("references", "bibliography", "acknowledgments")
    ]
    # A letter has no headings, or none until its introduction is over.
    if abstract and all(kind != "introduction" for kind in kinds):
        paragraphs = opening.split(BREAK)
        long = [at for at, text in enumerate(paragraphs) if len(text.split()) >= _PROSE_WORDS]
        if long:
            sections.insert(0, Section("", None, _final(BREAK.join(paragraphs[long[0] :]))))
    if not abstract and not any(section.text for section in sections):
        raise BrokenPaper("found neither an abstract nor a section with text")
    return Paper(title, _final(_KEYWORDS.sub("", abstract)), sections, source)
