"""What `whowrote doctor` looks at. Each check returns what it found, or raises what to do."""

import json
import platform
import shutil
from collections.abc import Callable, Iterator
from http.client import HTTPConnection, HTTPException
from importlib.metadata import distributions, version

import redis

from whowrote import Detector, SetupError
from whowrote.paraphrase.retention import Retention
from whowrote.writer.interface import Message, Sampling, WriterError
from whowrote_server.api.listener import listen, url_of
from whowrote_server.page.downloads import BROWSERS, NOT_BUILT, extension_zip
from whowrote_server.problem import Problem
from whowrote_server.settings import Settings
from whowrote_server.teams.access import check_keys
from whowrote_server.teams.keys import Keys
from whowrote_server.teams.limits import REDIS_OPTIONS
from whowrote_server.writing.models import (
    NO_EXTRA,
    NO_PARSER,
    PARSER,
    Models,
    has_extra,
    has_parser,
)

_SAMPLE = "The kettle was on when we got home, so we sat down and had a cup of tea. " * 3


def examine(settings: Settings) -> Iterator[tuple[str, bool, str]]:
    checks: dict[str, Callable[[Settings], str]] = {
        "Install": _install,
        "Model": _model,
        "Device": _device,
        "Retention": _retention,
        "Writer": _writer,
        "Parser": _parser,
        "Extension": _extension,
        "Keys": _keys,
        "Port": _port,
        "Limits": _limits,
    }
    for subject, check in checks.items():
        try:
            yield subject, True, check(settings)
        except (SetupError, WriterError) as problem:
            yield subject, False, str(problem)


def _install(_: Settings) -> str:
    installed = {each.name.lower().replace("_", "-") for each in distributions()}
    runtimes = sorted(installed & {"onnxruntime", "onnxruntime-gpu"})
    if len(runtimes) > 1:
        raise Problem(
            "onnxruntime and onnxruntime-gpu are both installed, which loses CUDA. Run: pip"
            " uninstall onnxruntime onnxruntime-gpu && pip install 'onnxruntime-gpu[cuda,cudnn]'"
        )
    versions = (f"{name} {version(name)}" for name in ("whowrote", *runtimes))
    return f"{', '.join(versions)}, Python {platform.python_version()}."


def _model(settings: Settings) -> str:
    detector = Detector(settings.model, "cpu", 1)
    if detector.detect(_SAMPLE).score is None:
        raise Problem(f"The model in {detector.folder} does not score plain English. Reinstall it.")
    return f"{detector.name} loads and scores, from {detector.folder}."


def _device(settings: Settings) -> str:
    provider = Detector(settings.model, settings.device, 1).provider
    if settings.device == "auto" and "CUDA" not in provider and shutil.which("nvidia-smi"):
        return f"{provider}. To use this machine's NVIDIA GPU, run: make run GPU=1"
    return f"{provider}."


def _retention(settings: Settings) -> str:
    retention = Retention(None, settings.device, 1)
    retention.score([(_SAMPLE, "We had tea at home.")])
    return f"Loads and scores, on {retention.provider}."


def _writer(settings: Settings) -> str:
    models = Models(settings)
    writer = models.info()
    if writer.state == "not_installed":
        if settings.writer_url or settings.writer_model:
            raise Problem(NO_EXTRA)
        return f"Not installed. {NO_EXTRA}"
    if writer.state == "missing":
        return f"{writer.model} is fetched on first use. To do it now, run: whowrote download"
    list(models.writer.write([[Message("user", "Say hello.")]], Sampling(16)))
    where = f"at {writer.host}, which is sent users' text" if writer.host else "on this machine"
    return f"{writer.model} writes, {where}."


def _parser(_: Settings) -> str:
    if not has_extra():
        return "Not needed without the write extra."
    if not has_parser():
        raise Problem(NO_PARSER)
    return f"{PARSER} {version(PARSER)}."


def _extension(_: Settings) -> str:
    if not all(map(extension_zip, BROWSERS)):
        raise Problem(NOT_BUILT)
    return "Built for Chrome and Firefox."


def _keys(settings: Settings) -> str:
    keys = Keys()
    check_keys(settings, keys)
    if not keys.in_use():
        return "None, so only this machine is served."
    if not keys.current():
        raise Problem("All are revoked, so everyone is refused. Run: whowrote keys add NAME")
    return f"{len(keys.current())} in {keys.path}."


def _port(settings: Settings) -> str:
    try:
        listen(settings.host, settings.port).close()
    except Problem:
        if _is_whowrote(settings.host, settings.port):
            return f"whowrote is running at {url_of(settings.host, settings.port)}."
        raise
    return f"{settings.port} is free on {settings.host}."


def _is_whowrote(host: str, port: int) -> bool:
    try:
        connection = HTTPConnection({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host), port, 3)
        connection.request("GET", "/openapi.json")
        with connection.getresponse() as response:
            return bool(json.loads(response.read(2**20))["info"]["title"] == "whowrote")
    except (OSError, HTTPException, ValueError, LookupError, TypeError):
        return False


def _limits(settings: Settings) -> str:
    if not settings.redis:
        return f"{settings.rate_limit} for each key, counted in memory."
    try:
        with redis.Redis.from_url(settings.redis, **REDIS_OPTIONS) as client:
            client.ping()
    except redis.RedisError as error:
        raise Problem(f"Redis does not answer. Start it, or correct --redis. {error}") from None
    return f"{settings.rate_limit} for each key, counted in Redis."
