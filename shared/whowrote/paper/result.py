"""What a draft is asked with and made of, for the library and the HTTP API alike."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, Field

from whowrote.writer.asking import MENDED, english

Kind = Literal["introduction", "related_work", "preliminaries", "method", "results", "conclusion"]
HEADINGS: dict[Kind, str] = {
    "introduction": "Introduction",
    "related_work": "Related work",
    "preliminaries": "Preliminaries",
    "method": "Method",
    "results": "Results",
    "conclusion": "Conclusion",
}
Section = Literal[Kind, "all"]
ABSTRACT_CHARACTERS = 5000
_FEWEST_WORDS = 5
NOTICE = (
    "AI-written draft. Check every claim, and fill in the placeholders: _cite_ is a citation,"
    " N a number, _inline_eq_ and _eq_ are maths, and _ref_ is a table, figure or section."
)


class Brief(BaseModel, frozen=True, defer_build=True):
    abstract: Annotated[
        str, Field(max_length=ABSTRACT_CHARACTERS), MENDED, AfterValidator(english(_FEWEST_WORDS))
    ]
    section: Section = Field(description="`all` gives the six, under Markdown headings.")


class Draft(BaseModel, frozen=True, defer_build=True):
    text: str = Field(description="With a blank line between paragraphs.")
    notice: str = Field(description="Show this with the text: it says that a model wrote it.")
