"""Answers a request with a queued job: whole, or as server-sent events."""

import logging
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from functools import partial
from queue import Empty
from threading import Event
from typing import TypeGuard

from flask import Response
from pydantic import BaseModel

from whowrote import SetupError
from whowrote.writer.interface import PromptTooLong, WriterError
from whowrote_server.api.client import watch_client
from whowrote_server.api.errors import Refusal, fault, reply
from whowrote_server.api.schema import ErrorReply, MoreText
from whowrote_server.detect.queue import QueueFull
from whowrote_server.writing.models import NO_EXTRA, Models
from whowrote_server.writing.queue import DONE, Job, JobQueue, News, Work

log = logging.getLogger(__name__)

WATCH_SECONDS = 0.2
KEEP_ALIVE_SECONDS = 5
RETRY_SECONDS = 5
STREAM_HEADERS = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}  # The last is nginx's.


def require_writer(models: Models) -> None:
    state = models.state()
    if state == "not_installed":
        raise Refusal("not_installed", NO_EXTRA)
    if state in ("missing", "preparing"):
        try:
            progress = models.prepare_in_background()
        except SetupError as error:
            raise Refusal("writer_failed", str(error)) from None
        message = f"The server is preparing its writing model, once. {progress}"
        raise Refusal("preparing", message, RETRY_SECONDS)


def text_work(
    write: Callable[[Event], Generator[str, None, None]], finish: Callable[[str], BaseModel]
) -> Work:
    """Work that sends a `text` event for each piece of a text."""

    def work(cancel: Event) -> Generator[News, None, None]:
        whole = ""
        with closing(write(cancel)) as pieces:
            for piece in pieces:
                whole += piece
                yield "text", MoreText(text=piece)
        yield DONE, finish(whole)

    return work


def answer(queue: JobQueue, work: Work, stream: bool = False) -> Response:
    client_left = watch_client()
    try:
        job = queue.submit(work)
    except QueueFull:
        raise Refusal("busy", "The queue is full. Try again shortly.", RETRY_SECONDS) from None
    if stream:
        events = _events(_follow(job, client_left))
        response = Response(events, headers=STREAM_HEADERS, mimetype="text/event-stream")
        response.call_on_close(partial(queue.release, job))
        return response
    try:
        return next(reply(news[1]) for news in _follow(job, client_left) if _is_done(news))
    finally:
        queue.release(job)


def _follow(job: Job, client_left: Callable[[], bool]) -> Iterator[News | None]:
    """The job's news, with None for each moment without any. Raises a Refusal if it fails."""
    news = None
    while not _is_done(news):
        if client_left():
            raise Refusal("incomplete_request", "The client closed the connection.")
        try:
            arrival = job.news.get(timeout=WATCH_SECONDS)
        except Empty:
            arrival = None
        if isinstance(arrival, Exception):
            raise _refusal(arrival)
        yield (news := arrival)


def _events(followed: Iterator[News | None]) -> Iterator[str]:
    yield ": accepted\n\n"
    sent = time.monotonic()
    try:
        for news in followed:
            if news or time.monotonic() - sent > KEEP_ALIVE_SECONDS:
                yield _event(news) if news else ": working\n\n"
                sent = time.monotonic()
    except Refusal as refusal:
        yield _event(("error", ErrorReply(error=refusal.error)))


def _event(news: News) -> str:
    return f"event: {news[0]}\ndata: {news[1].model_dump_json()}\n\n"


def _is_done(news: News | None) -> TypeGuard[News]:
    return news is not None and news[0] == DONE


def _refusal(error: Exception) -> Refusal:
    if isinstance(error, PromptTooLong):
        return Refusal("text_too_long", str(error))
    if isinstance(error, WriterError | SetupError):
        log.error("%s", error)
        return Refusal("writer_failed", str(error))
    return fault(error)
