"""Requests and replies. They are validated by these types, which also make the OpenAPI document."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field, Strict, field_validator

from whowrote.detect.result import DEFAULT_SENSITIVITY, MAX_CHARACTERS, Detection, Sensitivity
from whowrote.paper.result import Brief
from whowrote.paraphrase import result as paraphrase
from whowrote.story.result import Premise
from whowrote.translation.result import Item
from whowrote.writer.asking import MENDED

BODY_BYTES = 4 * 2**20
BATCH_TEXTS = 256
KEEP_CHARACTERS = 200
MAX_SEED = 2**31 - 1

_Text = Annotated[str, Field(max_length=paraphrase.MAX_CHARACTERS), MENDED]
WriterState = Literal["ready", "idle", "missing", "preparing", "not_installed"]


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


class RetentionRequest(_Message, frozen=True, strict=True, extra="forbid"):
    pairs: list[Annotated[tuple[_Text, _Text], Strict(False)]] = Field(
        max_length=BATCH_TEXTS, fail_fast=True, description="Each is a source and its rewrite."
    )


class RetentionReply(_Message, frozen=True):
    scores: list[float] = Field(
        description="For each pair, how much of the source's meaning is kept, from 0 to 1."
    )


class TranslationRequest(_Message, frozen=True, strict=True, extra="forbid"):
    items: list[Item] = Field(max_length=BATCH_TEXTS, fail_fast=True)


class WritingRequest(_Message, frozen=True, strict=True, extra="forbid"):
    """What every generating route takes."""

    seed: int | None = Field(
        default=None, ge=0, le=MAX_SEED, description="The same seed gives the same text."
    )
    stream: bool = Field(default=False, description="Reply with server-sent events.")

    @field_validator("seed", "max_words", mode="before", check_fields=False)
    @classmethod
    def _whole_number(cls, number: object) -> object:
        """To JSON Schema, 1.0 is an integer."""
        return int(number) if isinstance(number, float) and number.is_integer() else number


class ParaphraseRequest(WritingRequest, frozen=True):
    text: _Text = Field(description="Markdown or plain text.")
    keep: list[Annotated[str, Field(max_length=KEEP_CHARACTERS), MENDED]] = Field(
        default=[],
        max_length=paraphrase.MAX_KEEP,
        fail_fast=True,
        description="Words or phrases that must survive exactly.",
    )


class StoryRequest(WritingRequest, Premise, frozen=True):
    pass


class PaperRequest(WritingRequest, Brief, frozen=True):
    pass


class MoreText(_Message, frozen=True):
    text: str = Field(description="Goes on the end of the text so far.")


class AnchorsRequest(_Message, frozen=True, strict=True, extra="forbid"):
    text: _Text = Field(description="A title, or a post.")


class AnchorsReply(_Message, frozen=True):
    anchors: list[str] = Field(description="Its key phrases, best first.")


class WriterInfo(_Message, frozen=True):
    model: str
    host: str | None = Field(
        description="Where text is sent beyond this server. Null for the local model."
    )
    state: WriterState = Field(
        description="`idle` loads on first use, and `missing` downloads on first use."
    )


class Limits(_Message, frozen=True):
    body_bytes: int = Field(description="The largest request body.")
    batch_texts: int = Field(description="The most texts in one request.")
    text_characters: int = Field(description="The longest text that is scored, in code points.")
    min_words: int = Field(description="The fewest words of prose that are scored.")
    rate: str | None = Field(description="Scoring requests for this key. Null without keys.")
    paraphrase_characters: int = Field(description="The longest text to paraphrase or compare.")
    keep_words: int = Field(description="The most entries in `keep`.")
    writing_rate: str | None = Field(
        description="Generating requests for this key. Null without keys."
    )


class Info(_Message, frozen=True):
    version: str = Field(description="The server's version.")
    api: int = Field(description="Goes up only with a change that breaks clients.")
    model: str = Field(description="Changes whenever the weights or the thresholds do.")
    provider: str = Field(description="The ONNX Runtime provider that the model runs on.")
    sensitivities: dict[Sensitivity, float] = Field(
        description="The share of people's posts that each sensitivity flags."
    )
    limits: Limits
    writer: WriterInfo


class Health(_Message, frozen=True):
    status: Literal["ok"]


class Error(_Message, frozen=True):
    code: str = Field(description="For programs, such as `wrong_key`.")
    message: str = Field(description="For people: the cause, and what to do.")


class ErrorReply(_Message, frozen=True):
    error: Error
