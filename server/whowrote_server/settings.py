"""The one table of settings. Each is a flag, and an environment variable of the same name."""

import re
from dataclasses import dataclass
from ipaddress import ip_address
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

import typer

from whowrote.detect.result import Device, Sensitivity


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def split_names(names: str) -> list[str]:
    return names.lower().replace(",", " ").split()


def _check_host(host: str) -> str:
    if not host.strip():
        raise typer.BadParameter("it is empty. Give an address, such as 127.0.0.1.")
    return host


def _check_names(names: str) -> str:
    for name in split_names(names):
        if not re.fullmatch(r"[a-z0-9_.-]+", name):
            raise typer.BadParameter(f"{name!r} is not a host name. Leave out scheme and port.")
    return names


def _check_rate(rate: str) -> str:
    from limits import parse_many

    try:
        usable = all(limit.amount > 0 for limit in parse_many(rate))
    except ValueError:
        usable = False
    if not usable:
        raise typer.BadParameter(f"{rate!r} is not a rate. Write it like 600/minute.")
    return rate


def _is_url(url: str, *schemes: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in schemes and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False


# These two messages leave the value out, since it may hold a password.
def _check_redis(url: str | None) -> str | None:
    if url and not _is_url(url, "redis", "rediss"):
        raise typer.BadParameter("write it like redis://HOST:6379, or rediss:// for TLS.")
    return url


def _check_endpoint(url: str | None) -> str | None:
    if url and (not _is_url(url, "http", "https") or "@" in urlsplit(url).netloc):
        raise typer.BadParameter(
            "write it like https://HOST/v1, and put any key in WHOWROTE_WRITER_KEY."
        )
    return url


def _setting(name: str, purpose: str, **rules: Any) -> Any:
    variable = "WHOWROTE_" + name.upper().replace("-", "_")
    return typer.Option(f"--{name}", envvar=variable, help=purpose, **rules)


ModelOption = Annotated[
    Path | None, _setting("model", "A model folder to use in place of the shipped one.")
]
DeviceOption = Annotated[Device, _setting("device", "Where the models run.")]
ThreadsOption = Annotated[
    int | None, _setting("threads", "Cores for the model; all of them if left out.", min=1)
]
WriterModelOption = Annotated[
    str | None,
    _setting(
        "writer-model",
        "The model that writes: a name on huggingface.co, a folder, or its name at --writer-url.",
    ),
]
WriterUrlOption = Annotated[
    str | None,
    _setting(
        "writer-url",
        "An OpenAI-compatible endpoint to write with, in place of a local model. It is sent the"
        " text, and the key in WHOWROTE_WRITER_KEY.",
        callback=_check_endpoint,
    ),
]
SensitivityOption = Annotated[
    Sensitivity,
    typer.Option(help="Flags 0.05% (strict), 0.2% (balanced) or 1% (sensitive) of people's posts."),
]


@dataclass(frozen=True)
class Settings:
    host: Annotated[
        str,
        _setting(
            "host", "Address to listen on. Off loopback it needs a key.", callback=_check_host
        ),
    ] = "127.0.0.1"
    port: Annotated[
        int, _setting("port", "Port to listen on; 0 takes a free one.", min=0, max=65535)
    ] = 8765
    model: ModelOption = None
    device: DeviceOption = "auto"
    threads: ThreadsOption = None
    writer_model: WriterModelOption = None
    writer_url: WriterUrlOption = None
    public_names: Annotated[
        str,
        _setting(
            "public-names",
            "Host names that people reach the server by, with commas between. Needs a key.",
            callback=_check_names,
        ),
    ] = ""
    rate_limit: Annotated[
        str, _setting("rate-limit", "Scoring requests for each key.", callback=_check_rate)
    ] = "600/minute"
    writing_rate_limit: Annotated[
        str,
        _setting("writing-rate-limit", "Generating requests for each key.", callback=_check_rate),
    ] = "30/minute"
    redis: Annotated[
        str | None,
        _setting("redis", "A Redis URL, so that replicas share limits.", callback=_check_redis),
    ] = None
    queue_characters: Annotated[
        int, _setting("queue-characters", "Text that may wait before requests get 503.", min=1)
    ] = 1_000_000
    writing_queue: Annotated[
        int,
        _setting("writing-queue", "Generating requests that may wait or run.", min=1, max=256),
    ] = 8
    cache_mb: Annotated[
        int, _setting("cache-mb", "Memory for recent results; 0 turns the cache off.", min=0)
    ] = 32
    log_level: Annotated[
        Literal["info", "warning", "error"],
        _setting("log-level", "At info, each request gets a line."),
    ] = "info"

    @property
    def shared(self) -> bool:
        """Whether other machines are meant to reach the server."""
        return not is_loopback(self.host) or bool(split_names(self.public_names))
