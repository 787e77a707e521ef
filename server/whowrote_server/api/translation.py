"""`POST /v1/translation`."""

from collections.abc import Generator
from functools import cache
from threading import Event

from flask import Blueprint, Response, g

from whowrote.translation.judge import Judge, Leaning
from whowrote_server.api.body import read_body
from whowrote_server.api.errors import Refusal
from whowrote_server.api.jobs import answer
from whowrote_server.api.schema import TranslationRequest
from whowrote_server.translations.needs import what_is_missing
from whowrote_server.writing.queue import DONE, JobQueue, News

MAX_REQUESTS = 32
CHARACTERS_A_TURN = 20_000  # Between turns, other requests get theirs.


def translation_routes() -> Blueprint:
    routes = Blueprint("translation", __name__)
    queue = JobQueue("translation", MAX_REQUESTS)
    load = cache(Judge)  # On first use, and only by the queue's thread.

    @routes.post("/v1/translation")
    def translation() -> Response:
        items = read_body(TranslationRequest).items
        g.texts = len(items)
        if missing := what_is_missing():
            raise Refusal("not_installed", missing)

        def work(_: Event) -> Generator[News, None, None]:
            judge, characters = load(), 0
            leanings: list[Leaning] = []
            for end, item in enumerate(items, 1):
                characters += len(item.candidate)
                if characters >= CHARACTERS_A_TURN or end == len(items):
                    leanings += judge.weigh(items[len(leanings) : end])
                    characters = 0
                    yield "turn", item
            yield DONE, judge.conclude(items, leanings)

        return answer(queue, work)

    return routes
