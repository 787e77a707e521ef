"""What is asked and answered about translations, for the library and the HTTP API alike."""

from typing import Literal

from pydantic import BaseModel, Field, model_validator

from whowrote.writer.interface import encodable

MAX_CHARACTERS = 50_000
MAX_NAME = 200

Label = Literal["H", "M"]
Input = Literal["candidate", "reference", "source"]
Reason = Literal["no_words", "not_english"]
LABELS: dict[Label, str] = {"H": "Leans to human translation", "M": "Leans to machine translation"}
REASONS: dict[Reason, str] = {
    "no_words": "Not scored: there are no words.",
    "not_english": "Not scored: the translation must be into English.",
}


class Item(BaseModel, frozen=True, extra="forbid", defer_build=True):
    candidate: str = Field(
        max_length=MAX_CHARACTERS, description="The translation into English to judge."
    )
    reference: str | None = Field(
        default=None,
        max_length=MAX_CHARACTERS,
        description="Another translation of the same source, known to be a person's.",
    )
    source: str | None = Field(
        default=None, max_length=MAX_CHARACTERS, description="The text that was translated."
    )
    document: str | None = Field(
        default=None,
        max_length=MAX_NAME,
        description="Items with the same name here are also judged together.",
    )

    @model_validator(mode="before")
    @classmethod
    def _mended(cls, fields: object) -> object:
        if not isinstance(fields, dict):
            return fields
        # Caught here, since pydantic would describe every one of a million unknown fields.
        if not fields.keys() <= cls.model_fields.keys():
            raise ValueError(f"an item's fields are {', '.join(cls.model_fields)}")
        return {name: encodable(v) if isinstance(v, str) else v for name, v in fields.items()}


class Judgement(BaseModel, frozen=True, defer_build=True):
    label: Label | None = Field(description="A person (H) or a machine (M). Null if not scored.")
    score: float | None = Field(
        description="The probability of M, where both are equally likely beforehand."
    )
    inputs: list[Input] = Field(description="The inputs that were used.")
    sentences: int = Field(description="How many sentences, or segments, the score rests on.")
    accuracy: float | None = Field(
        description="The share of right labels on held-out modern translations, with these inputs"
        " and about as many sentences. Guessing gives 0.5."
    )
    reason: Reason | None = Field(default=None, description="Why it was not scored.")


class DocumentJudgement(Judgement, frozen=True):
    document: str


class Judgements(BaseModel, frozen=True, defer_build=True):
    model: str = Field(description="Changes whenever the weights do.")
    results: list[Judgement] = Field(description="One for each item, in order.")
    documents: list[DocumentJudgement] = Field(description="One for each `document` named.")
