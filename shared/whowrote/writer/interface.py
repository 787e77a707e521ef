"""What every writer takes and gives."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from pathlib import Path
from threading import Event
from typing import Literal, Protocol

Finish = Literal["stop", "length", "refused"]


@dataclass(frozen=True, slots=True)
class Message:
    role: Literal["system", "user", "assistant"]
    content: str


@dataclass(frozen=True, slots=True)
class Tuned:
    """Plain text for an adapter to continue, with no chat template around it."""

    adapter: Path
    text: str


Prompt = Sequence[Message] | Tuned


@dataclass(frozen=True, slots=True)
class Sampling:
    max_tokens: int
    temperature: float = 1.0
    """Zero takes the likeliest token."""
    top_k: int = 50
    top_p: float = 0.95
    seed: int | None = None
    stop: str | None = None
    """Ends a text, and is not part of it."""


@dataclass(frozen=True, slots=True)
class Piece:
    """More text for the prompt at `index`. A prompt's last piece says why its text ended."""

    index: int
    text: str
    finish: Finish | None = None
    log_probability: float | None = None
    """On the last piece, where the writer knows it: the mean over the text's tokens."""


class Page(Protocol):
    """A text that an adapter continues."""

    def add(self, text: str) -> None:
        """Go on as if the model had written `text`."""

    def sentence(
        self, may_begin: Callable[[str], bool], is_good: Callable[[str], bool], tries: int
    ) -> str | None:
        """The next sentence that `is_good`, with the white space before it. It is empty where the
        model ends the text, and None if no try passed. A try stops once `may_begin` fails."""


class Writer(Protocol):
    model: str
    host: str | None
    """Where prompts are sent; None when they stay on this machine."""

    def takes(self, adapter: Path) -> bool:
        """Whether a `Tuned` prompt may name `adapter`."""

    def write(
        self, prompts: Sequence[Prompt], sampling: Sampling, cancel: Event | None = None
    ) -> Generator[Piece, None, None]:
        """Continue all `prompts` at once. Setting `cancel` or closing the generator ends it."""

    def open(
        self, opening: Tuned, sampling: Sampling, cancel: Event, after: Tuned | None = None
    ) -> Page | None:
        """A page that goes on from `opening`, or None if cancelled. `after` comes first, is read
        by its own adapter, and is remembered for later pages."""


class WriterError(Exception):
    """The writer could not answer. The message says why, and never quotes a prompt."""


class PromptTooLong(WriterError):
    pass


def encodable(text: str) -> str:
    """Browsers send lone surrogates, which UTF-8 cannot hold."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
