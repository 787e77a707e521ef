"""What the detector says about a text. The HTTP API and the extension's types come from here."""

from typing import Literal

from pydantic import BaseModel, Field

Verdict = Literal["likely_ai", "partly_ai", "unclear", "no_signs", "not_scored"]
Reason = Literal["too_short", "not_prose", "not_english", "too_long"]
Device = Literal["auto", "cpu", "cuda"]
Sensitivity = Literal["strict", "balanced", "sensitive"]

DEFAULT_SENSITIVITY: Sensitivity = "balanced"
FALSE_FLAG_RATES: dict[Sensitivity, float] = {
    "strict": 0.0005,
    "balanced": 0.002,
    "sensitive": 0.01,
}
MIN_WORDS = 30
MAX_CHARACTERS = 100_000


class Passage(BaseModel, frozen=True):
    """A stretch of the text as sent, in Unicode code points."""

    start: int = Field(description="Offset of the first code point.")
    end: int = Field(description="Offset after the last code point.")
    score: float = Field(description="From 0 to 1, higher for AI.")


class Detection(BaseModel, frozen=True):
    """The result for one text."""

    verdict: Verdict = Field(description="`likely_ai` and `partly_ai` are flagged.")
    score: float | None = Field(description="From 0 to 1, higher for AI. Null when not scored.")
    human_rate: float | None = Field(
        description="The share of people's posts of this length that score as high."
        " Null when not scored."
    )
    words: int = Field(description="Words of prose: no code, quotes, URLs or tables.")
    reason: Reason | None = Field(
        default=None, exclude_if=lambda value: value is None, description="Why it was not scored."
    )
    passages: list[Passage] = Field(description="The flagged sentences, joined into runs.")
    sentences: list[Passage] | None = Field(
        default=None,
        exclude_if=lambda value: value is None,
        description="With `explain`: every sentence that was read.",
    )
    phrases: list[Passage] | None = Field(
        default=None,
        exclude_if=lambda value: value is None,
        description="With `explain`: the phrases that raised the score most, strongest first.",
    )

    @property
    def flagged(self) -> bool:
        return self.verdict in ("likely_ai", "partly_ai")
