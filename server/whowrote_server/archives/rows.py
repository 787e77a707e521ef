"""What an archive's rows become: posts, then results, with bad rows set aside on the way."""

from dataclasses import dataclass
from datetime import date
from typing import Literal, NamedTuple

from pydantic import BaseModel

from whowrote.detect.result import Passage, Reason, Verdict


class Place(NamedTuple):
    file: str
    line: int


@dataclass(frozen=True)
class Post:
    place: Place
    text: str
    is_html: bool
    id: str | None
    created: date | None
    community: str | None


class BadRow(BaseModel, frozen=True):
    kind: Literal["bad"] = "bad"
    place: Place
    cause: str

    def __str__(self) -> str:
        return f"{self.place.file}, line {self.place.line:,}: {self.cause}"


class Quote(Passage, frozen=True):
    text: str


class Result(BaseModel, frozen=True):
    kind: Literal["result"] = "result"
    file: str
    line: int
    id: str | None
    created: date | None
    community: str | None
    verdict: Verdict
    flagged: bool
    score: float | None
    human_rate: float | None
    words: int
    reason: Reason | None
    passages: list[Quote]


def storable(text: str) -> str:
    """Lone surrogates can be escaped in JSON, but no file of results can hold them."""
    return text.encode("utf-8", "replace").decode()
