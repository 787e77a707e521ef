"""A paper as `papers extract` writes it."""

from dataclasses import dataclass

from whowrote.paper.result import Kind


@dataclass(frozen=True)
class Section:
    heading: str
    kind: Kind | None
    text: str


@dataclass(frozen=True)
class Paper:
    title: str
    abstract: str
    sections: list[Section]
    source: str


class BrokenPaper(Exception):
    """This paper cannot be read; others still can. The message says why."""
