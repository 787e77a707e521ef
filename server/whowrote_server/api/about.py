"""The routes that describe the server: `/health`, `/v1/info` and `/openapi.json`."""

from importlib.metadata import version

from flask import Blueprint, Response, g, jsonify

from whowrote import Detector
from whowrote.detect.result import FALSE_FLAG_RATES, MAX_CHARACTERS, MIN_WORDS
from whowrote.paraphrase import result as paraphrase
from whowrote_server.api.errors import reply
from whowrote_server.api.openapi import document
from whowrote_server.api.schema import BATCH_TEXTS, BODY_BYTES, Health, Info, Limits
from whowrote_server.settings import Settings
from whowrote_server.writing.models import Models


def about_routes(detector: Detector, models: Models, settings: Settings) -> Blueprint:
    routes = Blueprint("about", __name__)
    installed = version("whowrote")

    @routes.get("/health")
    def health() -> Response:
        return reply(Health(status="ok"))

    @routes.get("/v1/info")
    def info() -> Response:
        limits = Limits(
            body_bytes=BODY_BYTES,
            batch_texts=BATCH_TEXTS,
            text_characters=MAX_CHARACTERS,
            min_words=MIN_WORDS,
            rate=settings.rate_limit if g.get("key") else None,
            paraphrase_characters=paraphrase.MAX_CHARACTERS,
            keep_words=paraphrase.MAX_KEEP,
            writing_rate=settings.writing_rate_limit if g.get("key") else None,
        )
        return reply(
            Info(
                version=installed,
                api=1,
                model=detector.name,
                provider=detector.provider,
                sensitivities=FALSE_FLAG_RATES,
                limits=limits,
                writer=models.info(),
            )
        )

    @routes.get("/openapi.json")
    def openapi() -> Response:
        return jsonify(document())

    return routes
