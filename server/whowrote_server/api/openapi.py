"""The OpenAPI document, made from the types that validate requests."""

from functools import cache
from importlib.metadata import version
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from whowrote.paper.result import Draft
from whowrote.paraphrase.result import Paraphrase
from whowrote.story.result import Story
from whowrote.translation.result import Judgements
from whowrote_server.api.errors import STATUSES
from whowrote_server.api.schema import (
    AnchorsReply,
    AnchorsRequest,
    DetectReply,
    DetectRequest,
    ErrorReply,
    Health,
    Info,
    MoreText,
    PaperRequest,
    ParaphraseRequest,
    RetentionReply,
    RetentionRequest,
    StoryRequest,
    TranslationRequest,
)

Json = dict[str, Any]
REFERENCE = "#/components/schemas/{model}"
_SENTENCES = "`sentence` (a `Sentence`) for each"
_PIECES = "`text` (a `MoreText`) for each sentence"


def _json(model: type[BaseModel]) -> Json:
    return {"application/json": {"schema": {"$ref": REFERENCE.format(model=model.__name__)}}}


def _refusal(status: int) -> Json:
    codes = " or ".join(f"`{code}`" for code, its in STATUSES.items() if its == status)
    refusal: Json = {
        "description": f"Refused, with the code {codes}.",
        "content": _json(ErrorReply),
    }
    if status in (429, 503):
        seconds = {"description": "Seconds to wait.", "schema": {"type": "integer"}}
        refusal["headers"] = {"Retry-After": seconds}
    return refusal


def _operation(name: str, summary: str, content: Json, *refusals: int) -> Json:
    return {
        "operationId": name,
        "summary": summary,
        "security": [{"key": []}, {}] if 401 in refusals else [],
        "responses": {
            "200": {"description": summary, "content": content},
            **{str(status): _refusal(status) for status in sorted({403, *refusals})},
        },
    }


def _post(name: str, summary: str, asks: type[BaseModel], content: Json, *refusals: int) -> Json:
    operation = _operation(name, summary, content, 400, 401, 413, 422, 429, 503, *refusals)
    return operation | {"requestBody": {"required": True, "content": _json(asks)}}


def _writing(
    name: str, summary: str, asks: type[BaseModel], gives: type[BaseModel], events: str
) -> Json:
    summary += (
        f" With `stream`, the events are {events}, and then `done` (the `{gives.__name__}`) or"
        " `error` (an `ErrorReply`)."
    )
    return _post(name, summary, asks, _json(gives) | {"text/event-stream": {}}, 501, 502)


@cache
def document() -> Json:
    models = (
        *(DetectRequest, DetectReply, RetentionRequest, RetentionReply),
        *(TranslationRequest, Judgements),
        *(StoryRequest, Story, AnchorsRequest, AnchorsReply, PaperRequest, Draft, MoreText),
        *(ParaphraseRequest, Paraphrase, Info, Health, ErrorReply),
    )
    _, schemas = models_json_schema([(m, "validation") for m in models], ref_template=REFERENCE)
    posts = {
        "/v1/detect": _post("detect", "A result for each text.", DetectRequest, _json(DetectReply)),
        "/v1/retention": _post(
            "retention", "A score for each pair.", RetentionRequest, _json(RetentionReply)
        ),
        "/v1/translation": _post(
            "translation",
            "Whether a person or a machine made each translation.",
            TranslationRequest,
            _json(Judgements),
            *(501, 502),
        ),
        "/v1/paraphrase": _writing(
            "paraphrase", "Rewrites of each sentence.", ParaphraseRequest, Paraphrase, _SENTENCES
        ),
        "/v1/story": _writing("story", "An AI-written story.", StoryRequest, Story, _PIECES),
        "/v1/anchors": _post(
            "anchors", "Phrases for a story to work in.", AnchorsRequest, _json(AnchorsReply), 501
        ),
        "/v1/paper": _writing("paper", "An AI-written section.", PaperRequest, Draft, _PIECES),
    }
    gets = {
        "/v1/info": _operation("info", "The model and the limits.", _json(Info), 401, 503),
        "/health": _operation("health", "The server is ready.", _json(Health)),
        "/metrics": _operation("metrics", "Prometheus metrics.", {"text/plain": {}}, 401, 503),
        **{
            f"/extension/{browser}.zip": _operation(
                f"{browser}Extension",
                f"The extension for {browser.title()}.",
                {"application/zip": {}},
                404,
            )
            for browser in ("chrome", "firefox")
        },
    }
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "whowrote",
            "version": version("whowrote"),
            "description": "Finds likely AI-written passages. Offsets count Unicode code points.",
        },
        "paths": {path: {"post": post} for path, post in posts.items()}
        | {path: {"get": get} for path, get in gets.items()},
        "components": {
            "schemas": schemas["$defs"],
            "securitySchemes": {"key": {"type": "http", "scheme": "bearer"}},
        },
    }
