"""gunicorn around the app: one worker, so that there is one model, one queue and one cache."""

import logging
import os
import signal
import sys

from flask import Flask
from gunicorn.app.base import BaseApplication
from gunicorn.arbiter import Arbiter

from whowrote import Detector, SetupError
from whowrote_server.api import retention
from whowrote_server.api.app import create_app
from whowrote_server.api.listener import listen, url_of
from whowrote_server.detect.queue import MAX_REQUESTS
from whowrote_server.settings import Settings
from whowrote_server.teams.access import check_keys
from whowrote_server.teams.keys import Keys
from whowrote_server.teams.logs import log_config
from whowrote_server.writing.models import Models

log = logging.getLogger(__name__)

# Beyond those that wait in a queue, so that /health and a 503 always find a thread.
SPARE_THREADS = 32


def _quit_at_once(_worker: object) -> None:
    """On Ctrl-C gunicorn's handler takes its thread pool's lock, and can deadlock on it."""
    for number in (signal.SIGINT, signal.SIGQUIT):
        signal.signal(number, lambda *_: os._exit(0))


class Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._keys = Keys()
        self._models = Models(settings)
        check_keys(settings, self._keys)
        listener = listen(settings.host, settings.port)
        self._url = url_of(settings.host, listener.getsockname()[1])
        self._descriptor = listener.detach()
        super().__init__()

    def load_config(self) -> None:
        queued = MAX_REQUESTS + retention.MAX_REQUESTS + self._settings.writing_queue
        options = {
            "bind": f"fd://{self._descriptor}",
            "workers": 1,
            "worker_class": "gthread",
            "threads": queued + SPARE_THREADS,
            "keepalive": 130,  # Caddy, for one, keeps an idle connection for 120 s.
            "graceful_timeout": 30,
            "timeout": 60,
            "control_socket_disable": True,
            "logconfig_dict": log_config(self._settings.log_level),
            "post_worker_init": _quit_at_once,
            "proc_name": "whowrote",
        }
        for name, value in options.items():
            self.cfg.set(name, value)

    def load(self) -> Flask:
        """Runs in the worker: a model's threads and CUDA context do not survive a fork."""
        settings = self._settings
        try:
            detector = Detector(settings.model, settings.device, settings.threads)
        except SetupError as problem:
            log.error("%s", problem)
            logging.shutdown()
            sys.exit(Arbiter.APP_LOAD_ERROR)
        app = create_app(settings, self._keys, detector, self._models)
        fields = {"model": detector.name, "provider": detector.provider}
        log.info("whowrote is ready at %s", self._url, extra={"fields": fields})
        return app
