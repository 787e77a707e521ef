"""`POST /v1/story` and `POST /v1/anchors`."""

from functools import partial

from flask import Blueprint, Response

from whowrote.story.storyteller import Storyteller, finished
from whowrote_server.api.body import read_body
from whowrote_server.api.errors import Refusal, reply
from whowrote_server.api.jobs import answer, require_writer, text_work
from whowrote_server.api.schema import AnchorsReply, AnchorsRequest, StoryRequest
from whowrote_server.writing.models import NO_EXTRA, Models, has_extra
from whowrote_server.writing.queue import JobQueue

SUGGESTED = 8


def story_routes(models: Models, queue: JobQueue) -> Blueprint:
    routes = Blueprint("story", __name__)

    @routes.post("/v1/story")
    def story() -> Response:
        asked = read_body(StoryRequest)
        require_writer(models)
        work = text_work(
            lambda cancel: Storyteller(models.writer).stream(
                asked.title, asked.verdict, asked.anchors, asked.max_words, asked.seed, cancel
            ),
            partial(finished, anchors=asked.anchors),
        )
        return answer(queue, work, asked.stream)

    return routes


def anchor_routes() -> Blueprint:
    routes = Blueprint("anchors", __name__)

    @routes.post("/v1/anchors")
    def anchors() -> Response:
        asked = read_body(AnchorsRequest)
        if not has_extra():
            raise Refusal("not_installed", NO_EXTRA)
        from whowrote.story.anchors import rake

        return reply(AnchorsReply(anchors=rake(asked.text, SUGGESTED)))

    return routes
