"""The models behind the writing features. None is loaded until it is first used."""

import logging
import os
import threading
from functools import cached_property
from importlib.util import find_spec
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from whowrote import SetupError
from whowrote.writer import DEFAULT, NO_MODEL, open_writer, store
from whowrote.writer.interface import Writer
from whowrote_server.api.schema import WriterInfo, WriterState
from whowrote_server.problem import missing_extra
from whowrote_server.settings import Settings
from whowrote_server.writing.queue import yield_to_detection

if TYPE_CHECKING:
    from whowrote.paraphrase.paraphraser import Paraphraser
    from whowrote.paraphrase.retention import Retention

log = logging.getLogger(__name__)

PARSER = "en_core_web_sm"
NO_PARSER = f"Paraphrasing needs spaCy's {PARSER}. Run: whowrote download"
NO_EXTRA = missing_extra("write", "Writing")
_EXTRA_MODULES = ("huggingface_hub", "onnx", "openai", "safetensors", "spacy")


def has_extra() -> bool:
    return all(map(find_spec, _EXTRA_MODULES))


def has_parser() -> bool:
    return find_spec(PARSER) is not None


class Models:
    """In a server only the writing queue's thread may touch `writer` and what is made from it."""

    def __init__(self, settings: Settings) -> None:
        if settings.writer_url and not settings.writer_model:
            raise SetupError(NO_MODEL)
        self._settings = settings
        self.model = settings.writer_model or DEFAULT
        self._lock, self._retention_lock = threading.Lock(), threading.Lock()
        self._retention: Retention | None = None
        self._progress: str | None = None
        self._failure: SetupError | None = None

    @cached_property
    def writer(self) -> Writer:
        settings, key = self._settings, os.environ.get("WHOWROTE_WRITER_KEY", "").strip()
        return open_writer(self.model, settings.writer_url, key, settings.device, settings.threads)

    @cached_property
    def paraphraser(self) -> "Paraphraser":
        from whowrote.paraphrase.paraphraser import Paraphraser

        return Paraphraser(self.writer, self.retention)

    @property
    def retention(self) -> "Retention":
        from whowrote.paraphrase.retention import Retention

        with self._retention_lock:
            if self._retention is None:
                self._retention = Retention(None, self._settings.device, self._settings.threads)
            return self._retention

    def info(self) -> WriterInfo:
        if url := self._settings.writer_url:
            return WriterInfo(model=self.model, host=urlsplit(url).netloc, state=self.state())
        return WriterInfo(model=store.name_of(self.model), host=None, state=self.state())

    def state(self) -> WriterState:
        if "writer" in vars(self):
            return "ready"
        if not has_extra():
            return "not_installed"
        if self._settings.writer_url or store.folder_of(self.model).is_dir():
            return "idle"
        return "preparing" if self._progress else "missing"

    def prepare_in_background(self) -> str:
        """How far it has come. If the last try failed, raises its error; the next starts anew."""
        with self._lock:
            if failure := self._failure:
                self._failure = None
                raise failure
            if (progress := self._progress) is None:
                self._progress = progress = "Starting."
                threading.Thread(target=self._prepare, name="prepare", daemon=True).start()
            return progress

    def _prepare(self) -> None:
        yield_to_detection()
        log.info("Preparing the writer's model", extra={"fields": {"model": self.model}})
        failure = None
        try:
            store.prepare(self.model, lambda progress: setattr(self, "_progress", progress))
        except Exception as error:  # A full disk, for one. No user's text is involved.
            failure = SetupError(f"The writer's model could not be prepared. {error}")
            log.error("%s", failure)
        with self._lock:
            self._progress, self._failure = None, failure
