"""`POST /v1/paraphrase`."""

from collections.abc import Generator
from contextlib import closing
from threading import Event

from flask import Blueprint, Response

from whowrote.paraphrase.result import Paraphrase
from whowrote_server.api.body import read_body
from whowrote_server.api.errors import Refusal
from whowrote_server.api.jobs import answer, require_writer
from whowrote_server.api.schema import ParaphraseRequest
from whowrote_server.writing.models import NO_PARSER, Models, has_extra, has_parser
from whowrote_server.writing.queue import DONE, JobQueue, News


def paraphrase_routes(models: Models, queue: JobQueue) -> Blueprint:
    routes = Blueprint("paraphrase", __name__)

    @routes.post("/v1/paraphrase")
    def paraphrase() -> Response:
        asked = read_body(ParaphraseRequest)
        if has_extra() and not has_parser():
            raise Refusal("not_installed", NO_PARSER)
        require_writer(models)

        def work(cancel: Event) -> Generator[News, None, None]:
            sentences = []
            stream = models.paraphraser.stream(asked.text, asked.keep, asked.seed, cancel)
            with closing(stream):
                for sentence in stream:
                    sentences.append(sentence)
                    yield "sentence", sentence
            yield DONE, Paraphrase.of(asked.text, sentences)

        return answer(queue, work, asked.stream)

    return routes
