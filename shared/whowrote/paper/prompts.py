"""Which adapter writes a section, and how a writer is asked for one."""

from collections.abc import Callable

from whowrote.paper.result import HEADINGS, Kind
from whowrote.writer.interface import Message

READER = "abstract"
# Whose adapter a kind uses when it has none. The introduction always has its own.
_NEIGHBOURS: dict[Kind, Kind] = {
    "related_work": "introduction",
    "preliminaries": "method",
    "method": "introduction",
    "results": "method",
    "conclusion": "results",
}
_AIMS: dict[Kind, str] = {
    "introduction": "the context, the gap, and what this paper adds",
    "related_work": "the main lines of earlier work, and how this paper differs",
    "preliminaries": "the definitions, the notation and the problem",
    "method": "how the work is done, step by step",
    "results": "the set-up, the comparison and what it shows",
    "conclusion": "a summary, a limit, and future work",
}


def writer_of(kind: Kind, has_adapter: Callable[[Kind], bool]) -> Kind:
    while kind in _NEIGHBOURS and not has_adapter(kind):
        kind = _NEIGHBOURS[kind]
    return kind


def abstract_text(abstract: str) -> str:
    return f"Abstract: {abstract}"


def section_opening(kind: Kind) -> str:
    return f"\n\n{HEADINGS[kind]}:"


def instructions(abstract: str, kind: Kind, most_words: int) -> list[Message]:
    """The abstract comes before the section's name, so that a writer can reuse its reading."""
    task = (
        "You draft one section of a research paper from its abstract, in plain paragraphs with no"
        " heading, list or Markdown. Invent no source and no result. Write _cite_ for each"
        " citation, N for each number, _inline_eq_ or _eq_ for maths, and name no authors."
    )
    ask = f"Write the section {HEADINGS[kind]}, in under {most_words} words: {_AIMS[kind]}."
    return [Message("system", task), Message("user", f"{abstract_text(abstract)}\n\n{ask}")]
