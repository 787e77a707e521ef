"""Requests and replies. They are validated by these types, which also make the OpenAPI document."""

from typing import Literal

from pydantic import BaseModel, Field

from whowrote.detect.result import DEFAULT_SENSITIVITY, MAX_CHARACTERS, Detection, Sensitivity

BODY_BYTES = 4 * 2**20
BATCH_TEXTS = 256


class _Message(BaseModel, frozen=True, defer_build=True):
    pass


class DetectRequest(_Message, frozen=True, strict=True, extra="forbid"):
    texts: list[str] = Field(
        max_length=BATCH_TEXTS,
        fail_fast=True,
        description=f"Markdown or plain text. One over {MAX_CHARACTERS:,} code points is"
        " `not_scored`, and the rest are still scored.",
    )
    sensitivity: Sensitivity = Field(
        default=DEFAULT_SENSITIVITY, description="Names a false-flag rate: see `/v1/info`."
    )
    explain: bool = Field(default=False, description="Also return `sentences` and `phrases`.")


class DetectReply(_Message, frozen=True):
    model: str = Field(description="Changes whenever the weights or the thresholds do.")
    results: list[Detection] = Field(description="One for each text, in order.")


class Limits(_Message, frozen=True):
    body_bytes: int = Field(description="The largest request body.")
    batch_texts: int = Field(description="The most texts in one request.")
    text_characters: int = Field(description="The longest text that is scored, in code points.")
    min_words: int = Field(description="The fewest words of prose that are scored.")
    rate: str | None = Field(description="Detection requests for this key. Null without keys.")


class Info(_Message, frozen=True):
    version: str = Field(description="The server's version.")
    api: int = Field(description="Goes up only with a change that breaks clients.")
    model: str = Field(description="Changes whenever the weights or the thresholds do.")
    provider: str = Field(description="The ONNX Runtime provider that the model runs on.")
    sensitivities: dict[Sensitivity, float] = Field(
        description="The share of people's posts that each sensitivity flags."
    )
    limits: Limits


class Health(_Message, frozen=True):
    status: Literal["ok"]


class Error(_Message, frozen=True):
    code: str = Field(description="For programs, such as `wrong_key`.")
    message: str = Field(description="For people: the cause, and what to do.")


class ErrorReply(_Message, frozen=True):
    error: Error
