"""Whether the client of a request is still there."""

import socket
from collections.abc import Callable
from functools import partial

from flask import request


def watch_client() -> Callable[[], bool]:
    """A check, for any thread to call, of whether this request's client has left."""
    return partial(_is_closed, request.environ["gunicorn.socket"])


def _is_closed(connection: socket.socket) -> bool:
    try:
        return not connection.recv(1, socket.MSG_PEEK | socket.MSG_DONTWAIT)
    except BlockingIOError:
        return False
    except OSError:
        return True
