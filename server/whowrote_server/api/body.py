"""From the bytes of a request to its typed value, or to a refusal that names the cause."""

import json
from typing import TypeVar

from flask import request
from gunicorn.http.errors import ParseException
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails
from werkzeug.exceptions import ClientDisconnected, RequestEntityTooLarge

from whowrote_server.api.errors import Refusal
from whowrote_server.api.schema import BODY_BYTES

Body = TypeVar("Body", bound=BaseModel)


def read_body(schema: type[Body]) -> Body:
    # Not pydantic's parser: it rejects lone surrogates, which browsers do send.
    try:
        data = json.loads(_read_bytes())
    except RecursionError:
        raise Refusal("invalid_json", "The body is nested too deeply.") from None
    except ValueError as error:
        raise Refusal("invalid_json", f"The body is not valid JSON: {error}.") from None
    known = ", ".join(schema.model_fields)
    if not isinstance(data, dict):
        raise Refusal("invalid_request", f"The body must be an object. The fields are: {known}.")
    # Caught here, since pydantic would describe every one of a million unknown fields.
    if unknown := next((repr(name[:40]) for name in data if name not in schema.model_fields), None):
        raise Refusal("invalid_request", f"Unknown field {unknown}. The fields are: {known}.")
    try:
        return schema.model_validate(data)
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
        place = ".".join(map(str, first["loc"]))
        raise Refusal(_code(first), f"{place}: {first['msg']}.") from None


def _code(error: ErrorDetails) -> str:
    if error["type"] == "too_long" and len(error["loc"]) == 1:
        return "too_many_texts"
    return "text_too_long" if error["type"] == "string_too_long" else "invalid_request"


def _read_bytes() -> bytes:
    try:
        body = request.get_data(cache=False)
        # A chunked body states no length, and Flask cuts it short without a word.
        if len(body) > BODY_BYTES:
            raise RequestEntityTooLarge
    except RequestEntityTooLarge:
        raise Refusal(
            "body_too_large", f"The body is over {BODY_BYTES:,} bytes. Send fewer texts at once."
        ) from None
    except (ClientDisconnected, ParseException):
        raise Refusal("incomplete_request", "The body is cut short or badly chunked.") from None
    return body
