"""`POST /v1/retention`."""

from collections.abc import Generator
from threading import Event

from flask import Blueprint, Response, g

from whowrote_server.api.body import read_body
from whowrote_server.api.jobs import answer
from whowrote_server.api.schema import RetentionReply, RetentionRequest
from whowrote_server.writing.models import Models
from whowrote_server.writing.queue import DONE, JobQueue, News

MAX_REQUESTS = 32
PAIRS_AT_ONCE = 8  # Between these, other requests get their turn.


def retention_routes(models: Models) -> Blueprint:
    routes = Blueprint("retention", __name__)
    queue = JobQueue("retention", MAX_REQUESTS)  # Its own, so as not to wait for a long text.

    @routes.post("/v1/retention")
    def retention() -> Response:
        pairs = read_body(RetentionRequest).pairs
        g.texts = 2 * len(pairs)

        def work(_: Event) -> Generator[News, None, None]:
            scores = []
            for at in range(0, len(pairs), PAIRS_AT_ONCE):
                part = models.retention.score(pairs[at : at + PAIRS_AT_ONCE])
                scores += part
                yield "scores", RetentionReply(scores=part)
            yield DONE, RetentionReply(scores=scores)

        return answer(queue, work)

    return routes
