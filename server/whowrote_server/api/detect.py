"""`POST /v1/detect`."""

from flask import Blueprint, Response, g

from whowrote_server.api.body import read_body
from whowrote_server.api.client import watch_client
from whowrote_server.api.errors import Refusal, reply
from whowrote_server.api.schema import DetectReply, DetectRequest
from whowrote_server.detect.cache import Options
from whowrote_server.detect.queue import ClientLeft, DetectionQueue, QueueFull
from whowrote_server.teams import metrics


def detect_routes(queue: DetectionQueue, model: str) -> Blueprint:
    routes = Blueprint("detect", __name__)

    @routes.post("/v1/detect")
    def detect() -> Response:
        asked = read_body(DetectRequest)
        g.texts = len(asked.texts)
        try:
            results = queue.detect(
                asked.texts, Options(asked.sensitivity, asked.explain), watch_client()
            )
        except QueueFull:
            raise Refusal("busy", "The server's queue is full. Try again shortly.", 2) from None
        except ClientLeft:
            raise Refusal("incomplete_request", "The client closed the connection.") from None
        for result in results:
            metrics.TEXTS.labels(result.verdict).inc()
        return reply(DetectReply(model=model, results=results))

    return routes
