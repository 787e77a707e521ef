"""Every way that a request can fail, and the status that goes with it."""

import logging

from flask import Flask, Response, g, request
from pydantic import BaseModel
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound

from whowrote_server.api.schema import Error, ErrorReply

log = logging.getLogger(__name__)

STATUSES = {
    "invalid_json": 400,
    "incomplete_request": 400,
    "key_required": 401,
    "wrong_key": 401,
    "foreign_host": 403,
    "foreign_origin": 403,
    "not_found": 404,
    "method_not_allowed": 405,
    "body_too_large": 413,
    "too_many_texts": 413,
    "text_too_long": 413,
    "invalid_request": 422,
    "rate_limited": 429,
    "internal_error": 500,
    "not_installed": 501,
    "writer_failed": 502,
    "busy": 503,
    "preparing": 503,
    "keys_unreadable": 503,
}


class Refusal(Exception):
    def __init__(self, code: str, message: str, retry_after: int | None = None) -> None:
        super().__init__(message)
        self.error = Error(code=code, message=message)
        self.status = STATUSES[code]
        self.retry_after = retry_after


def fault(error: Exception) -> Refusal:
    log.error("A request failed", exc_info=error)
    return Refusal("internal_error", "The server failed. Its log says where.")


def reply(message: BaseModel, status: int = 200) -> Response:
    return Response(message.model_dump_json(), status, mimetype="application/json")


def refuse(refusal: Refusal) -> Response:
    g.refusal = refusal.error.code
    response = reply(ErrorReply(error=refusal.error), refusal.status)
    if refusal.retry_after:
        response.headers["Retry-After"] = str(refusal.retry_after)
    if refusal.status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def answer_errors(app: Flask) -> None:
    app.register_error_handler(Refusal, refuse)

    @app.errorhandler(NotFound)
    def no_route(_: NotFound) -> Response:
        return refuse(Refusal("not_found", "There is no such route. See /openapi.json."))

    @app.errorhandler(MethodNotAllowed)
    def wrong_method(error: MethodNotAllowed) -> Response:
        allowed = ", ".join(sorted(error.valid_methods or ()))
        message = f"This route takes {allowed}, not {request.method[:20]}."
        response = refuse(Refusal("method_not_allowed", message))
        response.headers["Allow"] = allowed
        return response

    @app.errorhandler(HTTPException)
    def other_refusal(error: HTTPException) -> Response:
        code = error.name.lower().replace(" ", "_")
        message = ErrorReply(error=Error(code=code, message=error.description or error.name))
        return reply(message, error.code or 400)

    @app.errorhandler(Exception)
    def failed(error: Exception) -> Response:
        return refuse(fault(error))
