"""A rate limit for each key, counted in memory or, for several replicas, in Redis."""

import math
import time
from typing import Any

from flask import Blueprint, Flask, g
from flask_limiter import Limiter, RequestLimit

from whowrote_server.api.errors import Refusal
from whowrote_server.settings import Settings

REDIS_OPTIONS: dict[str, Any] = {"socket_timeout": 0.5, "socket_connect_timeout": 0.5}  # Seconds.


def limit_rate(app: Flask, routes: Blueprint, settings: Settings) -> None:
    def refuse(spent: RequestLimit) -> None:
        wait = max(1, math.ceil(spent.reset_at - time.time()))
        raise Refusal(
            "rate_limited",
            f"This key has spent its limit of {spent.limit}. Try again in {wait} s.",
            wait,
        )

    app.config["RATELIMIT_STORAGE_OPTIONS"] = dict(REDIS_OPTIONS)
    limiter = Limiter(
        lambda: g.key.sha256,
        app=app,
        storage_uri=settings.redis or "memory://",
        key_prefix="whowrote",
        in_memory_fallback_enabled=True,  # While Redis is away, each replica counts alone.
        on_breach=refuse,
    )
    limiter.limit(settings.rate_limit, exempt_when=lambda: g.get("key") is None)(routes)
