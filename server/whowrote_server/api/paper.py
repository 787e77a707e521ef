"""`POST /v1/paper`."""

from flask import Blueprint, Response

from whowrote.paper.drafter import Drafter, finished
from whowrote_server.api.body import read_body
from whowrote_server.api.jobs import answer, require_writer, text_work
from whowrote_server.api.schema import PaperRequest
from whowrote_server.writing.models import Models
from whowrote_server.writing.queue import JobQueue


def paper_routes(models: Models, queue: JobQueue) -> Blueprint:
    routes = Blueprint("paper", __name__)

    @routes.post("/v1/paper")
    def paper() -> Response:
        asked = read_body(PaperRequest)
        require_writer(models)
        work = text_work(
            lambda cancel: Drafter(models.writer).stream(
                asked.abstract, asked.section, asked.seed, cancel
            ),
            finished,
        )
        return answer(queue, work, asked.stream)

    return routes
