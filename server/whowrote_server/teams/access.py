"""Who may use the server: which hosts, which origins and which keys."""

import logging
import re
import socket
from ipaddress import ip_address
from urllib.parse import urlsplit

from flask import Flask, g, request
from flask_cors import CORS

from whowrote_server.api.errors import Refusal
from whowrote_server.problem import Problem
from whowrote_server.settings import Settings, is_loopback, split_names
from whowrote_server.teams.keys import Keys

log = logging.getLogger(__name__)

# Anchored at the end too, since flask-cors only anchors the start.
EXTENSION_ORIGIN = re.compile(r"^(chrome|moz)-extension://[a-z0-9-]+\Z")
PROXY_HEADERS = (
    "Forwarded",
    "Via",
    "X-Forwarded-For",
    "X-Forwarded-Host",
    "X-Forwarded-Proto",
    "X-Real-IP",
)


def check_keys(settings: Settings, keys: Keys) -> None:
    if not keys.current() and settings.shared:
        raise Problem(
            "Other machines could reach this server, so it needs a key first."
            " Make one with: whowrote keys add NAME"
        )


def guard(app: Flask, settings: Settings, keys: Keys) -> None:
    """Refuse foreign hosts and origins, and leave the caller's key, if any, in `g.key`."""
    public_names = split_names(settings.public_names)
    own_names = {settings.host.lower(), *public_names}
    if settings.shared:
        own_names.add(socket.gethostname().lower())
    keys.current()  # Notes that there are keys, should their file vanish before any request.

    CORS(
        app,
        origins=[EXTENSION_ORIGIN],
        methods=["GET", "POST"],
        allow_headers=["Authorization", "Content-Type"],
        expose_headers=["Retry-After"],
        max_age=7200,
        always_send=False,
    )

    @app.before_request
    def check_host() -> None:
        name = _host_name("//" + request.host)
        # DNS rebinding takes a name, so a bare address is safe once keys are needed.
        if not (is_loopback(name) or name in own_names or (settings.shared and _is_address(name))):
            raise Refusal(
                "foreign_host",
                f"This server does not answer to the host name {name[:100]!r}."
                " Its administrator can allow a name with --public-names.",
            )

    @app.before_request
    def check_origin() -> None:
        origin = request.origin
        if origin is None or EXTENSION_ORIGIN.match(origin):
            return
        if origin.partition("://")[2] != request.host and _host_name(origin) not in public_names:
            raise Refusal(
                "foreign_origin",
                "This origin is not allowed: only browser extensions and the server's own page"
                " may call it.",
            )

    @app.before_request
    def check_key() -> None:
        if request.method == "OPTIONS" or not request.path.startswith(("/v1/", "/metrics")):
            return
        try:
            if settings.shared or keys.in_use():
                _identify(keys)
            elif _proxied():
                raise Refusal(
                    "key_required",
                    "This request seems to have come through a proxy, so it needs a key."
                    " The administrator makes one with: whowrote keys add NAME",
                )
        except Problem as problem:
            log.error("%s", problem)
            raise Refusal(
                "keys_unreadable", "The server cannot read its keys. Its log says why.", 30
            ) from None


def _identify(keys: Keys) -> None:
    scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not secret.strip():
        raise Refusal("key_required", "This server needs a key, sent as Authorization: Bearer KEY.")
    g.key = keys.find(secret.strip())
    if g.key is None:
        raise Refusal("wrong_key", "This key is wrong, or has been revoked.")


def _proxied() -> bool:
    # A bare nginx proxy_pass adds no header at all, but it speaks HTTP/1.0, as no browser does.
    old_protocol = request.environ.get("SERVER_PROTOCOL") == "HTTP/1.0"
    return old_protocol or any(header in request.headers for header in PROXY_HEADERS)


def _host_name(url: str) -> str:
    try:
        return urlsplit(url).hostname or ""
    except ValueError:
        return ""


def _is_address(name: str) -> bool:
    try:
        ip_address(name)
    except ValueError:
        return False
    return True
