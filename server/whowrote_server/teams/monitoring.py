"""Each request is counted and logged once, and `/metrics` serves the counts."""

import logging
import time

from flask import Flask, Response, g, request
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from whowrote_server.teams import metrics

log = logging.getLogger(__name__)


def monitor(app: Flask) -> None:
    @app.before_request
    def start_clock() -> None:
        g.started = time.perf_counter()

    @app.after_request
    def record(response: Response) -> Response:
        seconds = time.perf_counter() - g.started
        # The rule and not the path, which is the client's to fill with anything.
        route = request.url_rule.rule if request.url_rule else "other"
        metrics.REQUESTS.labels(route, response.status_code).inc()
        metrics.REQUEST_SECONDS.labels(route).observe(seconds)
        if route not in ("/health", "/metrics") or response.status_code != 200:
            fields = {
                "route": route,
                "status": response.status_code,
                "ms": round(1000 * seconds, 1),
                "user": g.key.name if g.get("key") else None,
                "texts": g.get("texts"),
                "refusal": g.get("refusal"),
            }
            known = {name: value for name, value in fields.items() if value is not None}
            log.info("request", extra={"fields": known})
        return response

    @app.get("/metrics")
    def serve_metrics() -> Response:
        return Response(generate_latest(), content_type=CONTENT_TYPE_LATEST)
