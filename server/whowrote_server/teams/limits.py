"""A rate limit for each key, counted in memory or, for several replicas, in Redis."""

import math
import time
from typing import Any

from flask import Blueprint, Flask, Response, g
from flask_limiter import Limiter, RateLimitExceeded

from whowrote_server.api.errors import Refusal, refuse
from whowrote_server.settings import Settings

REDIS_OPTIONS: dict[str, Any] = {"socket_timeout": 0.5, "socket_connect_timeout": 0.5}  # Seconds.


def limit_rate(
    app: Flask, scoring: list[Blueprint], writing: list[Blueprint], settings: Settings
) -> None:
    """Each group of routes shares one count."""
    app.config["RATELIMIT_STORAGE_OPTIONS"] = dict(REDIS_OPTIONS)
    limiter = Limiter(
        lambda: g.key.sha256,
        app=app,
        storage_uri=settings.redis or "memory://",
        key_prefix="whowrote",
        in_memory_fallback_enabled=True,  # While Redis is away, each replica counts alone.
        swallow_errors=True,  # Requests that were waiting on Redis as it went get through.
    )
    for scope, rate, group in (
        ("scoring", settings.rate_limit, scoring),
        ("writing", settings.writing_rate_limit, writing),
    ):
        for routes in group:
            limiter.shared_limit(rate, scope, exempt_when=lambda: g.get("key") is None)(routes)

    @app.errorhandler(RateLimitExceeded)
    def spent(error: RateLimitExceeded) -> Response:
        limit = limiter.current_limit
        wait = max(1, math.ceil(limit.reset_at - time.time())) if limit else 1
        message = f"This key has spent its limit of {error.description}. Try again in {wait} s."
        return refuse(Refusal("rate_limited", message, wait))
