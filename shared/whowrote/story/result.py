"""What a story is asked with and made of, for the library and the HTTP API alike."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, Field
from pydantic_core import PydanticCustomError

from whowrote.story.decency import SEXUAL
from whowrote.writer.asking import MENDED, english, one_line

Verdict = Literal["YTA", "NTA"]
TITLE_CHARACTERS = 300  # As on Reddit.
MAX_ANCHORS = 12
ANCHOR_CHARACTERS = 80
FEWEST_WORDS, DEFAULT_WORDS, MOST_WORDS = 20, 300, 1000
NOTICE = "AI-written fiction."


def _tidy(anchors: list[str]) -> list[str]:
    lines = (one_line(anchor) for anchor in anchors)
    return list({line.casefold(): line for line in lines if line}.values())


def _decent(text: str) -> str:
    if SEXUAL.search(text):
        raise PydanticCustomError(
            "sexual", "Stories are not written about sex, nudity or underwear"
        )
    return text


_DECENT = AfterValidator(_decent)


class Premise(BaseModel, frozen=True, defer_build=True):
    title: Annotated[
        str, Field(max_length=TITLE_CHARACTERS), MENDED, AfterValidator(english(1)), _DECENT
    ]
    verdict: Verdict = Field(description="`YTA`: the narrator is in the wrong. `NTA`: is not.")
    anchors: Annotated[
        list[Annotated[str, Field(max_length=ANCHOR_CHARACTERS), MENDED, _DECENT]],
        Field(max_length=MAX_ANCHORS, fail_fast=True),
        AfterValidator(_tidy),
    ] = Field(default=[], description="Phrases for the story to work in, in about this order.")
    max_words: int = Field(default=DEFAULT_WORDS, ge=FEWEST_WORDS, le=MOST_WORDS)


class Story(BaseModel, frozen=True, defer_build=True):
    text: str = Field(description="Plain text, with a blank line between paragraphs.")
    unused_anchors: list[str] = Field(description="Those that the story did not work in.")
    notice: str = Field(description="Show this with the text: it says that a model wrote it.")
