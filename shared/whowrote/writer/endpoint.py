"""The writer that asks an OpenAI-compatible endpoint."""

import os
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Event
from typing import Any
from urllib.parse import urlsplit

from whowrote.writer.interface import (
    Finish,
    Message,
    Page,
    Piece,
    Prompt,
    Sampling,
    Tuned,
    WriterError,
    encodable,
)
from whowrote.writer.stop import Stop


@contextmanager
def _without_openai_variables() -> Iterator[None]:
    """`openai` reads them as it is imported and as a client is made. They would add keys and
    headers that are meant for another service, and can turn on a log of every prompt."""
    hidden = {name: os.environ.pop(name) for name in list(os.environ) if name.startswith("OPENAI_")}
    try:
        yield
    finally:
        os.environ.update(hidden)


with _without_openai_variables():
    import openai

AT_ONCE = 8
TIMEOUT_SECONDS = 60  # Of silence.
RETRIES = 2  # After a 429, a 5xx or a time-out, with the wait that the endpoint asks for.
_FINISHES: dict[str, Finish] = {"length": "length", "content_filter": "refused"}
_NO_ADAPTERS = "An endpoint takes no adapters."
_ADVICE = {
    401: "Check WHOWROTE_WRITER_KEY.",
    403: "Check WHOWROTE_WRITER_KEY.",
    404: "Check --writer-model, and --writer-url, which usually ends in /v1.",
    429: "Its rate limit or quota is spent. Try again later.",
}


class EndpointWriter:
    def __init__(
        self, url: str, model: str, key: str | None = None, timeout: float = TIMEOUT_SECONDS
    ) -> None:
        self.model = model
        self.host: str | None = urlsplit(url).netloc.rpartition("@")[2]
        with _without_openai_variables():
            self._client = openai.OpenAI(
                base_url=url,
                api_key=key or "none",
                timeout=timeout,
                max_retries=RETRIES,
                # A redirect would take text to another host than users are shown.
                http_client=openai.DefaultHttpxClient(follow_redirects=False),
            )

    def takes(self, adapter: Path) -> bool:
        return False

    def write(
        self, prompts: Sequence[Prompt], sampling: Sampling, cancel: Event | None = None
    ) -> Generator[Piece, None, None]:
        chats = [prompt for prompt in prompts if not isinstance(prompt, Tuned)]
        if len(chats) < len(prompts):
            raise ValueError(_NO_ADAPTERS)
        arrivals: SimpleQueue[Piece | WriterError] = SimpleQueue()
        over = Event()

        def relay(index: int) -> None:
            try:
                with closing(self._reply(index, chats[index], sampling)) as pieces:
                    while not over.is_set() and (piece := next(pieces, None)):
                        arrivals.put(piece)
            except Exception as error:  # Whatever it is, the reader must not wait for ever.
                arrivals.put(self._failure(error))

        pool = ThreadPoolExecutor(AT_ONCE, "endpoint")
        unfinished, answered = len(chats), not chats
        try:
            for index in range(len(chats)):
                pool.submit(relay, index)
            while unfinished and not (cancel and cancel.is_set()):
                try:
                    arrival = arrivals.get(timeout=0.1)
                except Empty:
                    continue
                if isinstance(arrival, WriterError):
                    raise arrival
                unfinished -= arrival.finish is not None
                answered |= bool(arrival.text) or arrival.finish == "refused"
                if not (unfinished or answered):
                    raise self._error(
                        "sent only empty replies. A model that reasons before it answers may be"
                        " spending its tokens on that: choose another --writer-model."
                    )
                if arrival.text or arrival.finish:
                    yield arrival
        finally:
            over.set()
            pool.shutdown(wait=False, cancel_futures=True)

    def open(
        self, opening: Tuned, sampling: Sampling, cancel: Event, after: Tuned | None = None
    ) -> Page | None:
        raise ValueError(_NO_ADAPTERS)

    def _reply(
        self, index: int, chat: Sequence[Message], sampling: Sampling
    ) -> Generator[Piece, None, None]:
        messages: Any = [{"role": each.role, "content": encodable(each.content)} for each in chat]
        try:
            stream = self._client.chat.completions.create(
                model=self.model,
                messages=messages,
                stream=True,
                max_tokens=sampling.max_tokens,
                temperature=sampling.temperature,
                top_p=sampling.top_p,
                seed=openai.omit if sampling.seed is None else sampling.seed + index,
            )
        except openai.BadRequestError as error:
            if error.code != "content_filter":
                raise
            yield Piece(index, "", "refused")
            return
        # The stop string is applied here, since a reply may open with blank lines.
        stop, begun = Stop(sampling.stop), False
        with stream:
            for choice in (choice for chunk in stream for choice in chunk.choices or ()):
                text = getattr(choice.delta, "content", None) or ""
                text = text if begun else text.lstrip()
                begun |= bool(text)
                text = stop.let_through(text)
                if getattr(choice.delta, "refusal", None):
                    yield Piece(index, "", "refused")
                    return
                if stop.reached or choice.finish_reason:
                    reason = "stop" if stop.reached else str(choice.finish_reason)
                    yield Piece(index, text + stop.held, _FINISHES.get(reason, "stop"))
                    return
                yield Piece(index, text)
        raise EOFError

    def _failure(self, error: Exception) -> WriterError:
        """In our own words, since an endpoint's may quote the text or the key."""
        if isinstance(error, openai.APIStatusError):
            return self._error(
                f"answered {error.status_code}. {_ADVICE.get(error.status_code, '')}"
            )
        if "Timeout" in type(error).__name__:  # Mid-reply, it can be the HTTP library's own.
            return self._error("took too long to answer.")
        if isinstance(error, openai.APIConnectionError):
            return self._error("could not be reached, or broke off. Check --writer-url.")
        return self._error("broke off its reply, or does not speak OpenAI's chat API.")

    def _error(self, what: str) -> WriterError:
        return WriterError(f"The writer at {self.host} {what}".strip())
