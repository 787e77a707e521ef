"""Logs on standard error: JSON lines, or plain lines on a terminal. Never a post or a key."""

import json
import logging
import sys
import traceback
from datetime import UTC, datetime
from typing import Any


class _Lines(logging.Formatter):
    def __init__(self) -> None:
        super().__init__()
        self._plain = sys.stderr.isatty()

    def format(self, record: logging.LogRecord) -> str:
        message = record.getMessage()
        if record.name.startswith("gunicorn"):
            # After these words, gunicorn quotes bytes of the request.
            for opening in ("Invalid request", "Error handling request"):
                if message.startswith(opening):
                    message = opening
        fields: dict[str, Any] = dict(getattr(record, "fields", {}))
        if record.exc_info and record.exc_info[0]:
            # An exception's own message may quote a post.
            fields["error"] = record.exc_info[0].__name__
            fields["trace"] = "".join(traceback.format_tb(record.exc_info[2]))
        moment = datetime.fromtimestamp(record.created, UTC)
        if self._plain:
            details = "".join(f" {name}={value}" for name, value in fields.items())
            return f"{moment.astimezone():%H:%M:%S} {message}{details}"
        time = moment.isoformat(timespec="milliseconds")
        return json.dumps(
            {"time": time, "level": record.levelname.lower(), "message": message, **fields}
        )


def log_config(level: str) -> dict[str, Any]:
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"lines": {"()": _Lines}},
        "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "lines"}},
        "root": {"level": "WARNING", "handlers": ["stderr"]},
        "loggers": {
            "whowrote_server": {"level": level.upper()},
            "gunicorn.error": {"level": "WARNING", "handlers": [], "propagate": True},
            # Its lines hold the query string, where a careless client may put a key.
            "gunicorn.access": {"level": "CRITICAL", "handlers": [], "propagate": False},
        },
    }
