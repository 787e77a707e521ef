"""The Flask app, put together from its parts."""

from flask import Flask, Response

from whowrote import Detector
from whowrote_server.api.about import about_routes
from whowrote_server.api.detect import detect_routes
from whowrote_server.api.errors import answer_errors
from whowrote_server.api.paper import paper_routes
from whowrote_server.api.paraphrase import paraphrase_routes
from whowrote_server.api.retention import retention_routes
from whowrote_server.api.schema import BODY_BYTES
from whowrote_server.api.story import anchor_routes, story_routes
from whowrote_server.api.translation import translation_routes
from whowrote_server.detect.cache import Cache
from whowrote_server.detect.queue import DetectionQueue
from whowrote_server.page.routes import page_routes
from whowrote_server.settings import Settings
from whowrote_server.teams.access import guard
from whowrote_server.teams.keys import Keys
from whowrote_server.teams.limits import limit_rate
from whowrote_server.teams.monitoring import monitor
from whowrote_server.writing.models import Models
from whowrote_server.writing.queue import JobQueue

SAFETY_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none';"
    " frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
}


def create_app(settings: Settings, keys: Keys, detector: Detector, models: Models) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = BODY_BYTES + 1  # The extra byte shows a body to be over.
    queue = DetectionQueue(detector, Cache(settings.cache_mb), settings.queue_characters)
    scoring = [detect_routes(queue, detector.name), retention_routes(models), translation_routes()]
    scoring.append(anchor_routes())
    jobs = JobQueue("writing", settings.writing_queue)
    writing = [routes(models, jobs) for routes in (paraphrase_routes, story_routes, paper_routes)]
    page = page_routes(models.info().host)

    # A request passes these in order.
    monitor(app)
    guard(app, settings, keys)
    limit_rate(app, scoring, writing, settings)
    for routes in (*scoring, *writing, about_routes(detector, models, settings), page):
        app.register_blueprint(routes)
    answer_errors(app)

    @app.after_request
    def add_safety_headers(response: Response) -> Response:
        response.headers.update(SAFETY_HEADERS)
        return response

    return app
