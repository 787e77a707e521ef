"""What a paraphrase is made of, for the library and the HTTP API alike."""

from typing import Literal

from pydantic import BaseModel, Field

MAX_CHARACTERS = 50_000
MAX_KEEP = 100

Reason = Literal["too_short", "too_long", "not_english", "no_good_rewrite"]
REASONS: dict[Reason, str] = {
    "too_short": "Too short to reword.",
    "too_long": "Too long to reword safely. Split it into shorter sentences.",
    "not_english": "Not English.",
    "no_good_rewrite": "No rewrite kept the meaning, so this one is left as it was.",
}


class Candidate(BaseModel, frozen=True, defer_build=True):
    text: str
    structure: str = Field(description="The name of its sentence structure, such as `Passive`.")
    retention: float = Field(description="How much of the meaning it keeps, from 0 to 1.")


class Sentence(BaseModel, frozen=True, defer_build=True):
    start: int = Field(description="In code points of the text as sent.")
    end: int
    candidates: list[Candidate] = Field(description="Best first. Empty when it is left as it was.")
    reason: Reason | None = Field(default=None, description="Why there is no candidate.")


class Paraphrase(BaseModel, frozen=True, defer_build=True):
    text: str = Field(description="The text, with each sentence's best candidate in its place.")
    sentences: list[Sentence]

    @classmethod
    def of(cls, source: str, sentences: list[Sentence]) -> "Paraphrase":
        pieces, done = [], 0
        for sentence in sentences:
            if sentence.candidates:
                pieces += [source[done : sentence.start], sentence.candidates[0].text]
                done = sentence.end
        return cls(text="".join([*pieces, source[done:]]), sentences=sentences)
